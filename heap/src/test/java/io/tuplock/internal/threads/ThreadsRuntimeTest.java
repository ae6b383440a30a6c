package io.tuplock.internal.threads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.WaitEvent;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class ThreadsRuntimeTest {
    private final ThreadsRuntime runtime = new ThreadsRuntime(0);
    private final Latch latch = runtime.newLatch(LatchKind.PAGE, 0);
    private final Proc main = runtime.newProc("main");
    private long left;
    private long right;

    @Test
    void readersNeverSeeAWriterHalfDone() {
        for (int client = 0; client < 8; client++) {
            Proc proc = runtime.newProc("client");
            runtime.start(proc, () -> {
                for (int i = 0; i < 20_000; i++) {
                    latch.acquireExclusive(proc);
                    left++;
                    right++;
                    latch.releaseExclusive(proc);
                    latch.acquireShared(proc);
                    long difference = left - right;
                    latch.releaseShared(proc);
                    assertThat(difference).isZero();
                }
            });
        }
        runtime.join();

        assertThat(left).isEqualTo(160_000);
    }

    @Test
    void sharedSleepersWakeTogether() throws InterruptedException {
        CountDownLatch holding = new CountDownLatch(3);
        latch.acquireExclusive(main);
        for (int reader = 0; reader < 3; reader++) {
            ThreadProc proc = runtime.newProc("reader");
            runtime.start(proc, () -> {
                latch.acquireShared(proc);
                holding.countDown();
            });
            while (proc.waitEvent() != WaitEvent.BUFFER_CONTENT) {
                Thread.onSpinWait();
            }
        }
        latch.releaseExclusive(main);
        holding.await();

        assertThat(latch.tryAcquireExclusive(main)).isFalse();
    }

    @Test
    void aWakeThatComesFirstIsKept() {
        main.wake();

        assertThat(main.park(WaitEvent.TUPLE, Proc.NO_DEADLINE)).isTrue();
    }

    @Test
    void joinRethrowsAFailure() {
        runtime.start(main, () -> {
            throw new ArithmeticException("boom");
        });

        assertThatThrownBy(runtime::join).isInstanceOf(ArithmeticException.class);
    }
}
