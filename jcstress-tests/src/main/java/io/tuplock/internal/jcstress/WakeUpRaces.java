package io.tuplock.internal.jcstress;

import static io.tuplock.lab.jcstress.RaceFixture.ANY;
import static io.tuplock.lab.jcstress.RaceFixture.attempt;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import io.tuplock.Session;
import io.tuplock.Table;
import io.tuplock.lab.jcstress.RaceFixture;
import io.tuplock.model.LockMode;
import io.tuplock.model.WaitPolicy;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** A lock is released just as its waiter gives up. Either may win, but no lock is left behind. */
public final class WakeUpRaces {
    private WakeUpRaces() {}

    /** The grant races with lock_timeout. */
    @JCStressTest
    @Outcome(id = ANY + "1 then 11/0", expect = ACCEPTABLE, desc = "The grant won.")
    @Outcome(id = ANY + "55P03 then 1/0", expect = ACCEPTABLE, desc = "The timer won.")
    @State
    public static class CommitAgainstTimeout {
        private final RaceFixture f = new RaceFixture();
        private final Delay delay = Delay.aroundPark();
        private volatile Object secondSaw = "";

        public CommitAgainstTimeout() {
            f.first().begin();
            f.first().execute(f.add(), 1, 1);
            f.second().setLockTimeout(Duration.ofNanos(1));
        }

        @Actor
        public void first() {
            f.asFirst(() -> {
                awaitWaiter(f.second(), () -> !secondSaw.equals(""));
                delay.pass();
                f.first().commit();
            });
        }

        @Actor
        public void second() {
            f.asSecond(() -> secondSaw = attempt(() -> f.second().execute(f.add(), 1, 10)));
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = f.finish(secondSaw);
        }
    }

    /** The grant races with a cancel. */
    @JCStressTest
    @Outcome(id = ANY + "1 then 11/0", expect = ACCEPTABLE, desc = "The statement ended without noticing the cancel.")
    @Outcome(id = ANY + "57014 then 1/0", expect = ACCEPTABLE, desc = "The cancel won.")
    @State
    public static class CommitAgainstCancel {
        private final RaceFixture f = new RaceFixture();
        private Object secondSaw = "";

        public CommitAgainstCancel() {
            f.first().begin();
            f.first().execute(f.add(), 1, 1);
        }

        @Actor
        public void first() {
            f.asFirst(() -> {
                awaitWaiter(f.second(), () -> false);
                f.second().cancel();
                f.first().commit();
            });
        }

        @Actor
        public void second() {
            f.asSecond(() -> secondSaw = attempt(() -> f.second().execute(f.add(), 1, 10)));
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = f.finish(secondSaw);
        }
    }

    /** Two waiters that check at the same moment make one victim, not two or none. */
    @JCStressTest
    @Outcome(id = ANY + "1 40P01 then 1/1", expect = ACCEPTABLE, desc = "The second found the cycle.")
    @Outcome(id = ANY + "40P01 1 then 10/10", expect = ACCEPTABLE, desc = "The first found the cycle.")
    @State
    public static class Deadlock {
        private final RaceFixture f = new RaceFixture();
        private Object firstSaw = "";
        private Object secondSaw = "";

        public Deadlock() {
            f.first().setDeadlockTimeout(Duration.ZERO);
            f.second().setDeadlockTimeout(Duration.ZERO);
            f.first().begin();
            f.second().begin();
            f.first().execute(f.add(), 1, 1);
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

    /** A weak table lock on the fast path and a strong one are never both granted. */
    @JCStressTest
    @Outcome(id = ANY + "1 55P03 then 0/0", expect = ACCEPTABLE, desc = "The weak lock came first.")
    @Outcome(id = ANY + "55P03 1 then 0/0", expect = ACCEPTABLE, desc = "The strong lock came first.")
    @State
    public static class FastPathAgainstStrongLock {
        private final RaceFixture f = new RaceFixture();
        private Object firstSaw = "";
        private Object secondSaw = "";

        public FastPathAgainstStrongLock() {
            f.first().begin();
            f.second().begin();
        }

        @Actor
        public void first() {
            f.asFirst(() -> firstSaw = tryLock(f.first(), f.table(), LockMode.ACCESS_SHARE));
        }

        @Actor
        public void second() {
            f.asSecond(() -> secondSaw = tryLock(f.second(), f.table(), LockMode.ACCESS_EXCLUSIVE));
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = f.finish(firstSaw, secondSaw);
        }
    }

    private static void awaitWaiter(Session session, BooleanSupplier gaveUp) {
        while (!session.isWaiting() && !gaveUp.getAsBoolean()) {
            Thread.onSpinWait();
        }
    }

    private static String tryLock(Session session, Table table, LockMode mode) {
        return attempt(() -> {
            session.lockTable(table, mode, WaitPolicy.NOWAIT);
            return 1;
        });
    }
}
