package io.tuplock.internal.threads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.Occupancy;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.runtime.WaitEvent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThreadsRuntimeTest {
    private final ThreadsRuntime runtime = new ThreadsRuntime(0);
    private final Latch latch = runtime.newLatch(LatchKind.PAGE, 0);
    private final Proc main = runtime.newProc("main");
    private long left;
    private long right;

    @Test
    @Tag("slow")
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
    void aSpinEndsWithItsWakeItsDeadlineOrItsTimeAndWorkTakesItsTime() {
        main.wake();
        assertThat(main.spin(WaitEvent.TUPLE, 5, Proc.NO_DEADLINE)).isEqualTo(5);

        long start = main.nanoTime();
        assertThat(main.spin(WaitEvent.TUPLE, Long.MAX_VALUE, start + 50_000)).isPositive();
        assertThat(main.spin(WaitEvent.TUPLE, 50_000, Proc.NO_DEADLINE)).isZero();
        main.work(100_000);

        assertThat(main.nanoTime() - start).isGreaterThanOrEqualTo(200_000);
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

    @Test
    void aLatchIsFreeOnlyOnceEveryHolderHasLeft() {
        latch.acquireShared(main);
        latch.acquireShared(runtime.newProc("other"));
        latch.releaseShared(main);
        assertThat(latch.tryAcquireExclusive(main)).isFalse();
        latch.releaseShared(main);

        assertThat(latch.tryAcquireExclusive(main)).isTrue();
        assertThat(latch.tryAcquireExclusive(main)).isFalse();
    }

    @Test
    void writersSleepBehindAReaderAndKeepAnInterruptForLater() {
        List<Boolean> interrupted = new ArrayList<>();
        latch.acquireShared(main);
        for (boolean interrupt : List.of(true, false)) {
            ThreadProc proc = runtime.newProc("writer");
            runtime.start(proc, () -> {
                if (interrupt) {
                    Thread.currentThread().interrupt();
                }
                latch.acquireExclusive(proc);
                interrupted.add(Thread.interrupted());
                latch.releaseExclusive(proc);
            });
            while (proc.waitEvent() != WaitEvent.BUFFER_CONTENT) {
                Thread.onSpinWait();
            }
        }
        assertThat(interrupted).isEmpty();
        latch.releaseShared(main);
        runtime.join();

        assertThat(interrupted).containsExactly(true, false);
    }

    @Test
    void aParkEndsAtItsDeadlineAtAWakeOrAtAnInterrupt() {
        ThreadProc proc = runtime.newProc("sleeper");
        List<WaitEvent> sleeps = new ArrayList<>();
        proc.beforeSleep(() -> {
            sleeps.add(proc.waitEvent());
            proc.wake();
        });

        assertThat(proc.park(WaitEvent.RELATION, proc.nanoTime())).isTrue();
        assertThat(proc.park(WaitEvent.TUPLE, Proc.NO_DEADLINE)).isTrue();
        Thread.currentThread().interrupt();
        boolean uninterrupted = proc.park(WaitEvent.ADVISORY, Proc.NO_DEADLINE);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(uninterrupted).isFalse();
        assertThat(sleeps).containsExactly(WaitEvent.TUPLE);
        assertThat(proc.waitEvent()).isNull();
    }

    @Test
    void oneSeedGivesEachProcTheSameNumbersOfItsOwn() {
        long first = main.random().nextLong();

        assertThat(new ThreadsRuntime(0).newProc("main").random().nextLong()).isEqualTo(first);
        assertThat(runtime.newProc("second").random().nextLong()).isNotEqualTo(first);
    }

    @Test
    void joinRethrowsAnErrorOfAThreadThatCouldNotKeepTheJvmAlive() {
        runtime.start(main, () -> {
            throw new AssertionError(Thread.currentThread().getName() + " "
                    + Thread.currentThread().isDaemon());
        });

        assertThatThrownBy(runtime::join).isInstanceOf(AssertionError.class).hasMessage("main true");
    }

    @Test
    void aProcAddsUpWhatItIsCharged() {
        ThreadProc proc = runtime.newProc("payer");
        proc.charge(Step.PIN);
        proc.charge(Step.PIN, 2);

        assertThat(proc.charged(Step.PIN)).isEqualTo(3);
    }

    @Test
    void theCommitLogsLatchKeepsNobodyOut() {
        Latch elided = runtime.newLatch(LatchKind.COMMIT_LOG, 0);
        elided.acquireExclusive(main);

        assertThat(elided.tryAcquireExclusive(main)).isTrue();
    }

    @Test
    void anInterruptEndsASpinButNotAFlush() {
        long start = main.nanoTime();
        Thread.currentThread().interrupt();

        long left = main.spin(WaitEvent.TUPLE, Long.MAX_VALUE, Proc.NO_DEADLINE);
        new ThreadsRuntime(0, Duration.ofMillis(5)).logDevice().flush(main);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(left).isEqualTo(Proc.INTERRUPTED);
        assertThat(main.nanoTime() - start).isGreaterThanOrEqualTo(5_000_000);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void backendsTakeTurnsOnlyWhereTheyOutnumberTheCores(int extra) {
        int cores = Runtime.getRuntime().availableProcessors();
        List<Integer> asked = new ArrayList<>();

        main.betweenTransactions(new Occupancy() {
            @Override
            public int backends() {
                return cores + extra;
            }

            @Override
            public boolean hasInTransaction(int backends) {
                return asked.add(backends);
            }
        });

        assertThat(asked).isEqualTo(Collections.nCopies(extra, cores));
    }
}
