package io.tuplock.internal.jcstress;

import static io.tuplock.lab.jcstress.Meeting.ANY;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.BufferAccess;
import io.tuplock.internal.page.Page;
import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.stats.Tally;
import io.tuplock.internal.threads.ThreadsRuntime;
import io.tuplock.lab.jcstress.Meeting;
import java.time.Duration;
import org.agrona.concurrent.UnsafeBuffer;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** The page lock, the pin and the wake-up on their own. */
public final class LatchRaces {
    private LatchRaces() {}

    /** The exclusive lock excludes, and publishes plain writes. */
    @JCStressTest
    @Outcome(id = ANY + "1, 2", expect = ACCEPTABLE, desc = "The first went first.")
    @Outcome(id = ANY + "2, 1", expect = ACCEPTABLE, desc = "The second went first.")
    @State
    public static class TwoWriters {
        private final Meeting meeting = new Meeting();
        private final ThreadsRuntime runtime = new ThreadsRuntime(0);
        private final Proc first = runtime.newProc("first");
        private final Proc second = runtime.newProc("second");
        private final Latch latch = runtime.newLatch(LatchKind.PAGE, 0);
        private int count;
        private int firstValue;
        private int secondValue;

        @Actor
        public void first() {
            meeting.asFirst(() -> firstValue = increment(first));
        }

        @Actor
        public void second() {
            meeting.asSecond(() -> secondValue = increment(second));
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = meeting.word(firstValue + ", " + secondValue);
        }

        private int increment(Proc proc) {
            latch.acquireExclusive(proc);
            int value = ++count;
            latch.releaseExclusive(proc);
            return value;
        }
    }

    /** A shared holder never sees half of an exclusive one's writes. */
    @JCStressTest
    @Outcome(id = ANY + "0, 0", expect = ACCEPTABLE, desc = "The reader went first.")
    @Outcome(id = ANY + "1, 1", expect = ACCEPTABLE, desc = "The writer went first.")
    @State
    public static class WriterAgainstReader {
        private final Meeting meeting = new Meeting();
        private final ThreadsRuntime runtime = new ThreadsRuntime(0);
        private final Proc first = runtime.newProc("first");
        private final Proc second = runtime.newProc("second");
        private final Latch latch = runtime.newLatch(LatchKind.PAGE, 0);
        private int left;
        private int right;
        private int firstValue;
        private int secondValue;

        @Actor
        public void writer() {
            meeting.asFirst(() -> {
                latch.acquireExclusive(first);
                left = 1;
                right = 1;
                latch.releaseExclusive(first);
            });
        }

        @Actor
        public void reader() {
            meeting.asSecond(() -> {
                latch.acquireShared(second);
                firstValue = left;
                secondValue = right;
                latch.releaseShared(second);
            });
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = meeting.word(firstValue + ", " + secondValue);
        }
    }

    /** What a pinner saw under the page lock stays put after it unlocks. */
    @JCStressTest
    @Outcome(id = ANY + "0, 0", expect = ACCEPTABLE, desc = "The cleaner failed, or came later.")
    @Outcome(id = ANY + "1, 1", expect = ACCEPTABLE, desc = "The cleaner came first.")
    @State
    public static class PinAgainstCleanup {
        private final Meeting meeting = new Meeting();
        private final ThreadsRuntime runtime = new ThreadsRuntime(0);
        private final Proc first = runtime.newProc("first");
        private final Proc second = runtime.newProc("second");
        private final Buffer buffer = new Buffer(runtime, 1, 0, new Page(new UnsafeBuffer(new byte[Page.HEADER_SIZE])));
        private final BufferAccess cleaner = new BufferAccess(first, new Tally());
        private final BufferAccess reader = new BufferAccess(second, new Tally());
        private volatile int cleanups;
        private int firstValue;
        private int secondValue;

        @Actor
        public void cleaner() {
            meeting.asFirst(() -> {
                cleaner.pin(buffer);
                if (cleaner.tryLockForCleanup(buffer)) {
                    cleanups = 1;
                }
                cleaner.releaseAll();
            });
        }

        @Actor
        public void reader() {
            meeting.asSecond(() -> {
                reader.lockShared(reader.pin(buffer));
                firstValue = cleanups;
                reader.unlock(buffer);
                Thread.onSpinWait();
                secondValue = cleanups;
                reader.unpin(buffer);
            });
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = meeting.word(firstValue + ", " + secondValue);
        }
    }

    /** A wake is never lost, and publishes what the waker wrote. */
    @JCStressTest
    @Outcome(id = ANY + "1, 1", expect = ACCEPTABLE, desc = "The sleeper was woken, and saw the write.")
    @State
    public static class WakeAgainstPark {
        private final Meeting meeting = new Meeting();
        private final ThreadsRuntime runtime = new ThreadsRuntime(0);
        private final Proc sleeper = runtime.newProc("sleeper");
        private final Delay delay = Delay.aroundPark();
        private int message;
        private int firstValue;
        private int secondValue;

        @Actor
        public void waker() {
            meeting.asFirst(() -> {
                delay.pass();
                message = 1;
                sleeper.wake();
            });
        }

        @Actor
        public void sleeper() {
            meeting.asSecond(() -> {
                long deadline = sleeper.nanoTime() + Duration.ofSeconds(30).toNanos();
                sleeper.park(WaitEvent.TUPLE, deadline);
                firstValue = sleeper.nanoTime() < deadline ? 1 : 0;
                secondValue = message;
            });
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = meeting.word(firstValue + ", " + secondValue);
        }
    }

    /** A release that comes just as a waiter stops spinning and queues is never missed. If it were, the test would hang. */
    @JCStressTest
    @Outcome(id = ANY + "1", expect = ACCEPTABLE, desc = "The waiter got the latch, and saw the write.")
    @State
    public static class ReleaseAgainstQueueing {
        private final Meeting meeting = new Meeting();
        private final ThreadsRuntime runtime = new ThreadsRuntime(0);
        private final Proc holder = runtime.newProc("holder");
        private final Proc waiter = runtime.newProc("waiter");
        private final Latch latch = runtime.newLatch(LatchKind.PAGE, 0);
        private final Delay delay = Delay.aroundLatchSleep();
        private int message;
        private int seen;

        public ReleaseAgainstQueueing() {
            latch.acquireExclusive(holder);
        }

        @Actor
        public void holder() {
            meeting.asFirst(() -> {
                delay.pass();
                message = 1;
                latch.releaseExclusive(holder);
            });
        }

        @Actor
        public void waiter() {
            meeting.asSecond(() -> {
                latch.acquireShared(waiter);
                seen = message;
                latch.releaseShared(waiter);
            });
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = meeting.word(Integer.toString(seen));
        }
    }
}
