package io.tuplock.internal.jcstress;

import static io.tuplock.lab.jcstress.RaceFixture.ANY;
import static io.tuplock.lab.jcstress.RaceFixture.attempt;
import static io.tuplock.lab.jcstress.RaceFixture.balances;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import io.tuplock.lab.jcstress.RaceFixture;
import io.tuplock.model.Isolation;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.WaitPolicy;
import java.util.List;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** Each pair of update, delete and lock on one row. An actor reports the balance that it returned. */
public final class RowRaces {
    private RowRaces() {}

    /** No update is lost. */
    @JCStressTest
    @Outcome(id = ANY + "1 11 then 11/0", expect = ACCEPTABLE, desc = "The second built on the first.")
    @Outcome(id = ANY + "11 10 then 11/0", expect = ACCEPTABLE, desc = "The first built on the second.")
    @State
    public static class UpdateUpdate {
        private final RaceFixture f = new RaceFixture();
        private Object firstSaw = "";
        private Object secondSaw = "";

        @Actor
        public void first() {
            f.asFirst(() -> firstSaw = balances(f.first(), f.add(), 1, 1));
        }

        @Actor
        public void second() {
            f.asSecond(() -> secondSaw = balances(f.second(), f.add(), 1, 10));
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = f.finish(firstSaw, secondSaw);
        }
    }

    /** A delete returns the last version, and an update never revives a row. */
    @JCStressTest
    @Outcome(id = ANY + "1 1 then 0", expect = ACCEPTABLE, desc = "The delete removed the updated version.")
    @Outcome(id = ANY + "none 0 then 0", expect = ACCEPTABLE, desc = "The update found the row deleted.")
    @State
    public static class UpdateDelete {
        private final RaceFixture f = new RaceFixture();
        private Object firstSaw = "";
        private Object secondSaw = "";

        @Actor
        public void first() {
            f.asFirst(() -> firstSaw = balances(f.first(), f.add(), 1, 1));
        }

        @Actor
        public void second() {
            f.asSecond(() -> secondSaw = balances(f.second(), f.delete(), 1));
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = f.finish(firstSaw, secondSaw);
        }
    }

    /** What a locker saw stays true until it commits. */
    @JCStressTest
    @Outcome(id = ANY + "1 1/1 then 1/0", expect = ACCEPTABLE, desc = "The lock followed the update.")
    @Outcome(id = ANY + "1 0/0 then 1/0", expect = ACCEPTABLE, desc = "The update waited for the lock.")
    @State
    public static class UpdateLock {
        private final RaceFixture f = new RaceFixture();
        private Object firstSaw = "";
        private Object secondSaw = "";

        @Actor
        public void first() {
            f.asFirst(() -> firstSaw = balances(f.first(), f.add(), 1, 1));
        }

        @Actor
        public void second() {
            f.asSecond(() -> {
                f.second().begin();
                List<Integer> seen = balances(f.second(), f.select().lock(RowLockMode.SHARE), 1);
                seen.addAll(balances(f.second(), f.select(), 1));
                f.second().commit();
                secondSaw = seen;
            });
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = f.finish(firstSaw, secondSaw);
        }
    }

    /** A row is deleted once. */
    @JCStressTest
    @Outcome(id = ANY + "0 none then 0", expect = ACCEPTABLE, desc = "The first deleted it.")
    @Outcome(id = ANY + "none 0 then 0", expect = ACCEPTABLE, desc = "The second deleted it.")
    @State
    public static class DeleteDelete {
        private final RaceFixture f = new RaceFixture();
        private Object firstSaw = "";
        private Object secondSaw = "";

        @Actor
        public void first() {
            f.asFirst(() -> firstSaw = balances(f.first(), f.delete(), 1));
        }

        @Actor
        public void second() {
            f.asSecond(() -> secondSaw = balances(f.second(), f.delete(), 1));
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = f.finish(firstSaw, secondSaw);
        }
    }

    /** Even the weakest lock keeps a row from going. */
    @JCStressTest
    @Outcome(id = ANY + "0 none then 0", expect = ACCEPTABLE, desc = "The delete came first.")
    @Outcome(id = ANY + "0 0/0 then 0", expect = ACCEPTABLE, desc = "The delete waited for the lock.")
    @State
    public static class DeleteLock {
        private final RaceFixture f = new RaceFixture();
        private Object firstSaw = "";
        private Object secondSaw = "";

        @Actor
        public void first() {
            f.asFirst(() -> firstSaw = balances(f.first(), f.delete(), 1));
        }

        @Actor
        public void second() {
            f.asSecond(() -> {
                f.second().begin();
                List<Integer> seen = balances(f.second(), f.select().lock(RowLockMode.KEY_SHARE), 1);
                seen.addAll(balances(f.second(), f.select(), 1));
                f.second().commit();
                secondSaw = seen;
            });
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = f.finish(firstSaw, secondSaw);
        }
    }

    /** Of two exclusive lockers that may not wait, exactly one wins. */
    @JCStressTest
    @Outcome(id = ANY + "1 0 then 0/0", expect = ACCEPTABLE, desc = "The second skipped the row.")
    @Outcome(id = ANY + "0 1 then 0/0", expect = ACCEPTABLE, desc = "The first skipped the row.")
    @State
    public static class LockLock {
        private final RaceFixture f = new RaceFixture();
        private Object firstSaw = "";
        private Object secondSaw = "";

        public LockLock() {
            f.first().begin();
            f.second().begin();
        }

        @Actor
        public void first() {
            f.asFirst(() ->
                    firstSaw = f.first().execute(f.select().lock(RowLockMode.EXCLUSIVE, WaitPolicy.SKIP_LOCKED), 1));
        }

        @Actor
        public void second() {
            f.asSecond(() ->
                    secondSaw = f.second().execute(f.select().lock(RowLockMode.EXCLUSIVE, WaitPolicy.SKIP_LOCKED), 1));
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = f.finish(firstSaw, secondSaw);
        }
    }

    /** Of two snapshots that saw the same version, only one may replace it. */
    @JCStressTest
    @Outcome(id = ANY + "1 40001 then 1/0", expect = ACCEPTABLE, desc = "The first won.")
    @Outcome(id = ANY + "40001 1 then 10/0", expect = ACCEPTABLE, desc = "The second won.")
    @State
    public static class RepeatableReadUpdates {
        private final RaceFixture f = new RaceFixture();
        private Object firstSaw = "";
        private Object secondSaw = "";

        public RepeatableReadUpdates() {
            f.first().begin(Isolation.REPEATABLE_READ);
            f.second().begin(Isolation.REPEATABLE_READ);
            f.first().execute(f.select(), 1);
            f.second().execute(f.select(), 1);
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
                secondSaw = attempt(() -> f.second().execute(f.add(), 1, 10));
                RaceFixture.end(f.second());
            });
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = f.finish(firstSaw, secondSaw);
        }
    }

    /** No update is lost while heap_update has the page unlocked to find room. */
    @JCStressTest
    @Outcome(id = ANY + "1 11 then 11/0", expect = ACCEPTABLE, desc = "The second built on the first.")
    @Outcome(id = ANY + "11 10 then 11/0", expect = ACCEPTABLE, desc = "The first built on the second.")
    @State
    public static class UpdatesThatChangePage {
        private final RaceFixture f = new RaceFixture(3000);
        private Object firstSaw = "";
        private Object secondSaw = "";

        @Actor
        public void first() {
            f.asFirst(() -> firstSaw = balances(f.first(), f.add(), 1, 1));
        }

        @Actor
        public void second() {
            f.asSecond(() -> secondSaw = balances(f.second(), f.add(), 1, 10));
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = f.finish(firstSaw, secondSaw);
        }
    }
}
