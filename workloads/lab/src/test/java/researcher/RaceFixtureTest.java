package researcher;

import static io.tuplock.lab.jcstress.RaceFixture.balances;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.lab.jcstress.RaceFixture;
import io.tuplock.variant.Variants;
import org.junit.jupiter.api.Test;

class RaceFixtureTest {
    private final RaceFixture race = new RaceFixture(Variants.create("master"));

    @Test
    void actorsThatTakeTurnsAreApart() {
        race.asFirst(() -> race.first().execute(race.add(), 1, 1));
        race.asSecond(() -> race.second().execute(race.delete(), 2));

        assertThat(race.finish(balances(race.first(), race.select(), 2))).isEqualTo("apart, master: none then 1");
    }

    @Test
    void aLockThatIsLeftSpoilsTheOutcome() {
        race.asFirst(() -> race.asSecond(() -> race.second().advisoryLock(7)));

        assertThat(race.finish("x")).startsWith("met, master: x then 0/0 [second never released ExclusiveLock on");
    }
}
