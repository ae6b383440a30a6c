package example;

import static io.tuplock.lab.jcstress.RaceFixture.ANY;
import static io.tuplock.lab.jcstress.RaceFixture.balances;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import io.tuplock.lab.jcstress.RaceFixture;
import java.util.List;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** Two threads add to row 1, and each reports the balance that it wrote. Any outcome that is not listed is a fault. */
@JCStressTest
@Outcome(id = ANY + "1 11 then 11/0", expect = ACCEPTABLE, desc = "The second built on the first.")
@Outcome(id = ANY + "11 10 then 11/0", expect = ACCEPTABLE, desc = "The first built on the second.")
@State
public class UpdateRace {
    private final RaceFixture race = new RaceFixture(new Patient());
    private List<Integer> firstSaw = List.of();
    private List<Integer> secondSaw = List.of();

    @Actor
    public void first() {
        race.asFirst(() -> firstSaw = balances(race.first(), race.add(), 1, 1));
    }

    @Actor
    public void second() {
        race.asSecond(() -> secondSaw = balances(race.second(), race.add(), 1, 10));
    }

    @Arbiter
    public void outcome(L_Result result) {
        result.r1 = race.finish(firstSaw, secondSaw);
    }
}
