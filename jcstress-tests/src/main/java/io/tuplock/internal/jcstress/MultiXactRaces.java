package io.tuplock.internal.jcstress;

import static io.tuplock.lab.jcstress.RaceFixture.ANY;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import io.tuplock.lab.jcstress.RaceFixture;
import io.tuplock.model.RowLockMode;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** Lockers that arrive together, so that one has to make a multixact. */
public final class MultiXactRaces {
    private MultiXactRaces() {}

    /** Neither share lock overwrites the other. */
    @JCStressTest
    @Outcome(id = ANY + "true then 0/0", expect = ACCEPTABLE, desc = "Both rows are locked by a multixact.")
    @State
    public static class TwoSharers {
        private final RaceFixture f = new RaceFixture();
        private static final int SHARED_BY_MULTI = 0x11D2;

        public TwoSharers() {
            f.first().begin();
            f.second().begin();
        }

        @Actor
        public void first() {
            f.asFirst(() -> f.first().execute(f.table().select().lock(RowLockMode.SHARE)));
        }

        @Actor
        public void second() {
            f.asSecond(() -> f.second().execute(f.table().select().lock(RowLockMode.SHARE)));
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = f.finish(f.database().versions(f.table(), row -> true).stream()
                    .allMatch(version -> version.infomask() == SHARED_BY_MULTI));
        }
    }

    /** A key-share lock ends up on the new version, whichever came first. */
    @JCStressTest
    @Outcome(id = ANY + "true then 1/0", expect = ACCEPTABLE, desc = "The live version is locked.")
    @State
    public static class KeyShareAgainstUpdate {
        private final RaceFixture f = new RaceFixture();

        public KeyShareAgainstUpdate() {
            f.second().begin();
        }

        @Actor
        public void first() {
            f.asFirst(() -> f.first().execute(f.add(), 1, 1));
        }

        @Actor
        public void second() {
            f.asSecond(() -> f.second().execute(f.select().lock(RowLockMode.KEY_SHARE), 1));
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = f.finish(f.isLockedAgainst(RowLockMode.EXCLUSIVE));
        }
    }

    /** The same, when the locker can arrive while heap_update looks for room. */
    @JCStressTest
    @Outcome(id = ANY + "true then 1/0", expect = ACCEPTABLE, desc = "The live version is locked.")
    @State
    public static class KeyShareAgainstUpdateThatChangesPage {
        private final RaceFixture f = new RaceFixture(3000);

        public KeyShareAgainstUpdateThatChangesPage() {
            f.second().begin();
        }

        @Actor
        public void first() {
            f.asFirst(() -> f.first().execute(f.add(), 1, 1));
        }

        @Actor
        public void second() {
            f.asSecond(() -> f.second().execute(f.select().lock(RowLockMode.KEY_SHARE), 1));
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = f.finish(f.isLockedAgainst(RowLockMode.EXCLUSIVE));
        }
    }
}
