package io.tuplock.internal.jcstress;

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
import java.time.Duration;
import org.agrona.concurrent.UnsafeBuffer;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** The page lock, the pin and the wake-up on their own. */
public final class LatchRaces {
    private LatchRaces() {}

    /** The exclusive lock excludes, and publishes plain writes. */
    @JCStressTest
    @Outcome(id = "1, 2", expect = ACCEPTABLE, desc = "The first went first.")
    @Outcome(id = "2, 1", expect = ACCEPTABLE, desc = "The second went first.")
    @State
    public static class TwoWriters {
        private final ThreadsRuntime runtime = new ThreadsRuntime(0);
        private final Proc first = runtime.newProc("first");
        private final Proc second = runtime.newProc("second");
        private final Latch latch = runtime.newLatch(LatchKind.PAGE, 0);
        private int count;

        @Actor
        public void first(II_Result result) {
            result.r1 = increment(first);
        }

        @Actor
        public void second(II_Result result) {
            result.r2 = increment(second);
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
    @Outcome(id = "0, 0", expect = ACCEPTABLE, desc = "The reader went first.")
    @Outcome(id = "1, 1", expect = ACCEPTABLE, desc = "The writer went first.")
    @State
    public static class WriterAgainstReader {
        private final ThreadsRuntime runtime = new ThreadsRuntime(0);
        private final Proc first = runtime.newProc("first");
        private final Proc second = runtime.newProc("second");
        private final Latch latch = runtime.newLatch(LatchKind.PAGE, 0);
        private int left;
        private int right;

        @Actor
        public void writer() {
            latch.acquireExclusive(first);
            left = 1;
            right = 1;
            latch.releaseExclusive(first);
        }

        @Actor
        public void reader(II_Result result) {
            latch.acquireShared(second);
            result.r1 = left;
            result.r2 = right;
            latch.releaseShared(second);
        }
    }

    /** What a pinner saw under the page lock stays put after it unlocks. */
    @JCStressTest
    @Outcome(id = "0, 0", expect = ACCEPTABLE, desc = "The cleaner failed, or came later.")
    @Outcome(id = "1, 1", expect = ACCEPTABLE, desc = "The cleaner came first.")
    @State
    public static class PinAgainstCleanup {
        private final ThreadsRuntime runtime = new ThreadsRuntime(0);
        private final Proc first = runtime.newProc("first");
        private final Proc second = runtime.newProc("second");
        private final Buffer buffer = new Buffer(runtime, 1, 0, new Page(new UnsafeBuffer(new byte[Page.HEADER_SIZE])));
        private final BufferAccess cleaner = new BufferAccess(first, new Tally());
        private final BufferAccess reader = new BufferAccess(second, new Tally());
        private volatile int cleanups;

        @Actor
        public void cleaner() {
            cleaner.pin(buffer);
            if (cleaner.tryLockForCleanup(buffer)) {
                cleanups = 1;
            }
            cleaner.releaseAll();
        }

        @Actor
        public void reader(II_Result result) {
            reader.lockShared(reader.pin(buffer));
            result.r1 = cleanups;
            reader.unlock(buffer);
            Thread.onSpinWait();
            result.r2 = cleanups;
            reader.unpin(buffer);
        }
    }

    /** A wake is never lost, and publishes what the waker wrote. */
    @JCStressTest
    @Outcome(id = "1, 1", expect = ACCEPTABLE, desc = "The sleeper was woken, and saw the write.")
    @State
    public static class WakeAgainstPark {
        private final ThreadsRuntime runtime = new ThreadsRuntime(0);
        private final Proc sleeper = runtime.newProc("sleeper");
        private int message;

        @Actor
        public void waker() {
            message = 1;
            sleeper.wake();
        }

        @Actor
        public void sleeper(II_Result result) {
            long deadline = sleeper.nanoTime() + Duration.ofSeconds(30).toNanos();
            sleeper.park(WaitEvent.TUPLE, deadline);
            result.r1 = sleeper.nanoTime() < deadline ? 1 : 0;
            result.r2 = message;
        }
    }
}
