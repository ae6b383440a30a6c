package io.tuplock.internal.jcstress;

import static io.tuplock.lab.jcstress.RaceFixture.ANY;
import static io.tuplock.lab.jcstress.RaceFixture.balances;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import io.tuplock.lab.jcstress.RaceFixture;
import io.tuplock.model.RowLockMode;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** Commits against snapshots, and hint bits against each other and against writers. */
public final class VisibilityRaces {
    private VisibilityRaces() {}

    /** A snapshot sees all of a transaction, its subtransaction included, or nothing. */
    @JCStressTest
    @Outcome(id = ANY + "0/0 then 1/1", expect = ACCEPTABLE, desc = "The snapshot came first.")
    @Outcome(id = ANY + "1/1 then 1/1", expect = ACCEPTABLE, desc = "The commit came first.")
    @State
    public static class CommitAgainstSnapshot {
        private final RaceFixture f = new RaceFixture();
        private Object secondSaw = "";

        public CommitAgainstSnapshot() {
            f.first().begin();
            f.first().execute(f.add(), 1, 1);
            f.first().savepoint("s");
            f.first().execute(f.add(), 2, 1);
        }

        @Actor
        public void first() {
            f.asFirst(() -> f.first().commit());
        }

        @Actor
        public void second() {
            f.asSecond(() -> secondSaw = balances(f.second(), f.table().select()));
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = f.finish(secondSaw);
        }
    }

    /** A statement that starts after a commit has returned sees it. */
    @JCStressTest
    @Outcome(id = ANY + "false 0 then 1/0", expect = ACCEPTABLE, desc = "The read came first.")
    @Outcome(
            id = ANY + "false 1 then 1/0",
            expect = ACCEPTABLE,
            desc = "The read fell between the commit and the flag.")
    @Outcome(id = ANY + "true 1 then 1/0", expect = ACCEPTABLE, desc = "The read came after.")
    @State
    public static class CommitThenRead {
        private final RaceFixture f = new RaceFixture();
        private volatile boolean committed;
        private Object secondSaw = "";

        public CommitThenRead() {
            f.first().begin();
            f.first().execute(f.add(), 1, 1);
        }

        @Actor
        public void first() {
            f.asFirst(() -> {
                f.first().commit();
                committed = true;
            });
        }

        @Actor
        public void second() {
            f.asSecond(() -> secondSaw =
                    committed + " " + balances(f.second(), f.select(), 1).get(0));
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = f.finish(secondSaw);
        }
    }

    /** Nobody sees a transaction that is rolling back. */
    @JCStressTest
    @Outcome(id = ANY + "0/0 then 0/0", expect = ACCEPTABLE, desc = "The old versions were seen.")
    @State
    public static class AbortAgainstSnapshot {
        private final RaceFixture f = new RaceFixture();
        private Object secondSaw = "";

        public AbortAgainstSnapshot() {
            f.first().begin();
            f.first().execute(f.add(), 1, 1);
            f.first().execute(f.delete(), 2);
        }

        @Actor
        public void first() {
            f.asFirst(() -> f.first().rollback());
        }

        @Actor
        public void second() {
            f.asSecond(() -> secondSaw = balances(f.second(), f.table().select()));
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = f.finish(secondSaw);
        }
    }

    /** Readers that set hint bits under a shared lock may lose one, but never set a false one. */
    @JCStressTest
    @Outcome(id = ANY + "0/1 0/1 then 1/0", expect = ACCEPTABLE, desc = "Both saw the committed versions.")
    @State
    public static class TwoHinters {
        private final RaceFixture f = new RaceFixture();
        private Object firstSaw = "";
        private Object secondSaw = "";

        public TwoHinters() {
            f.first().execute(f.add(), 1, 1);
            f.first().begin();
            f.first().execute(f.delete(), 1);
            f.first().rollback();
        }

        @Actor
        public void first() {
            f.asFirst(() -> firstSaw = balances(f.first(), f.table().select()));
        }

        @Actor
        public void second() {
            f.asSecond(() -> secondSaw = balances(f.second(), f.table().select()));
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = f.finish(firstSaw, secondSaw);
        }
    }

    /** A reader that hints an aborted xmax invalid never invalidates the lock that replaces it. */
    @JCStressTest
    @Outcome(id = ANY + "true then 0/0", expect = ACCEPTABLE, desc = "The lock stands.")
    @State
    public static class HintAgainstLock {
        private final RaceFixture f = new RaceFixture();

        public HintAgainstLock() {
            f.first().begin();
            f.first().execute(f.delete(), 1);
            f.first().rollback();
            f.second().begin();
        }

        @Actor
        public void first() {
            f.asFirst(() -> f.first().execute(f.select(), 1));
        }

        @Actor
        public void second() {
            f.asSecond(() -> f.second().execute(f.select().lock(RowLockMode.EXCLUSIVE), 1));
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = f.finish(f.isLockedAgainst(RowLockMode.KEY_SHARE));
        }
    }
}
