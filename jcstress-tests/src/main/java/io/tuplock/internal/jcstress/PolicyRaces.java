package io.tuplock.internal.jcstress;

import static io.tuplock.lab.jcstress.RaceFixture.ANY;
import static io.tuplock.lab.jcstress.RaceFixture.attempt;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import io.tuplock.lab.jcstress.RaceFixture;
import io.tuplock.variant.Variants;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** The variants that fail transactions on purpose. Every other policy runs in the other classes' races. */
public final class PolicyRaces {
    private PolicyRaces() {}

    /** A wound hits the transaction that it was meant for, or nothing: never the victim's next. */
    @JCStressTest
    @Outcome(id = ANY + "1 1/1 then 11/10", expect = ACCEPTABLE, desc = "The commit came before the wound was noticed.")
    @Outcome(id = ANY + "1 40001/1 then 1/10", expect = ACCEPTABLE, desc = "The victim noticed it.")
    @State
    public static class WoundAgainstCommit {
        private final RaceFixture f = new RaceFixture(Variants.create("wound-wait"));
        private Object firstSaw = "";
        private Object secondSaw = "";

        public WoundAgainstCommit() {
            f.first().begin();
            f.first().execute(f.select(), 2);
            f.second().begin();
            f.second().execute(f.add(), 1, 10);
        }

        @Actor
        public void first() {
            f.asFirst(() -> {
                firstSaw = attempt(() -> f.first().execute(f.add(), 1, 1));
                RaceFixture.end(f.first());
            });
        }

        @Actor
        public void second() {
            f.asSecond(() -> {
                String read = attempt(() -> f.second().execute(f.select(), 2));
                RaceFixture.end(f.second());
                secondSaw = read + "/" + attempt(() -> f.second().execute(f.add(), 2, 10));
            });
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = f.finish(firstSaw, secondSaw);
        }
    }

    /** Of two who each want the other's row, the younger dies, whoever asks first. */
    @JCStressTest
    @Outcome(id = ANY + "1 40001 then 1/1", expect = ACCEPTABLE, desc = "The older got both rows.")
    @State
    public static class DieAgainstWait {
        private final RaceFixture f = new RaceFixture(Variants.create("wait-die"));
        private Object firstSaw = "";
        private Object secondSaw = "";

        public DieAgainstWait() {
            f.first().begin();
            f.first().execute(f.add(), 1, 1);
            f.second().begin();
            f.second().execute(f.add(), 2, 10);
        }

        @Actor
        public void first() {
            f.asFirst(() -> firstSaw = attempt(() -> f.first().execute(f.add(), 2, 1)));
        }

        @Actor
        public void second() {
            f.asSecond(() -> secondSaw = attempt(() -> f.second().execute(f.add(), 1, 10)));
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = f.finish(firstSaw, secondSaw);
        }
    }
}
