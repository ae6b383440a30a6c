package io.tuplock.internal.jmh;

import io.tuplock.Session;
import io.tuplock.internal.jmh.bank.Bank;
import io.tuplock.internal.jmh.bank.TuplockBank;
import io.tuplock.internal.measure.WarmUp;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.threads.Daemons;
import io.tuplock.internal.threads.ThreadsRuntime;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * A row that passes from its holder to a waiter on another thread. An operation is the holder's update, the waiter's
 * update as far as the lock queue, the holder's commit, and the rest of the waiter's transaction. The counters are the
 * waiter's. The holder commits as soon as the waiter has queued, or else once the waiter's thread is asleep.
 */
@Fork(value = 5, jvmArgsAppend = "-XX:+UseParallelGC")
@Warmup(iterations = 4, time = 50, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 20, time = 50, timeUnit = TimeUnit.MILLISECONDS)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH runs the set-up methods first.
public class HandOver {
    /** Far more than a hand-over takes, unless the other thread has no core. */
    private static final int SPINS_BEFORE_YIELD = 2000;

    /** A variant may spin for as long as it likes. */
    private static final long LONGEST_WAIT_FOR_SLEEP_NANOS = 1_000_000;

    @Param({"false", "true"})
    public boolean asleep;

    private final Proc idler = new ThreadsRuntime(1).newProc("waiter");
    private final FutureTask<Boolean> waiterThread = new FutureTask<>(this::updateWhenAsked);
    private Thread thread;
    private TuplockBank bank;
    private Bank.Client holder;
    private Bank.Client waiter;
    private Session holderSession;
    private Session waiterSession;
    private volatile long asked;
    private volatile long done;
    private volatile boolean stopped;

    @Setup
    public void load(VariantParam variant) throws Exception {
        bank = new TuplockBank(variant.create(), 1, true);
        holder = bank.connect();
        waiter = bank.connect();
        holderSession = bank.sessions().get(0);
        waiterSession = bank.sessions().get(1);
        thread = Daemons.thread("waiter", waiterThread);
        thread.start();
        WarmUp.run(List.of(this::handOver));
        Work.watch(List.of(waiterSession));
    }

    @Benchmark
    public void update() throws Exception {
        handOver();
    }

    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    private void handOver() throws Exception {
        long retries = bank.retries();
        holderSession.begin();
        holder.add(1, 1);
        asked = done + 1;
        idler.wake();
        // Under a variant such as wait-die the waiter gives way, and never queues.
        for (int spins = 0; done < asked && !waiterSession.isWaiting() && bank.retries() == retries; spins++) {
            pause(spins);
        }
        if (asleep) {
            awaitSleep();
        }
        holderSession.commit();
        for (int spins = 0; done < asked; spins++) {
            pause(spins);
        }
    }

    private void awaitSleep() throws Exception {
        long limit = System.nanoTime() + LONGEST_WAIT_FOR_SLEEP_NANOS;
        for (int spins = 0;
                waiterSession.isWaiting() && thread.getState() == Thread.State.RUNNABLE && System.nanoTime() < limit;
                spins++) {
            pause(spins);
        }
    }

    @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on it.
    private void pause(int spins) throws Exception {
        if (spins < SPINS_BEFORE_YIELD) {
            Thread.onSpinWait();
        } else if (waiterThread.isDone()) {
            waiterThread.get(); // It has failed.
        } else {
            Thread.yield();
        }
    }

    private boolean updateWhenAsked() throws Exception {
        while (!stopped) {
            if (done < asked) {
                waiter.add(1, 1);
                done = asked;
            } else {
                // Any event but the client's spins first, so the thread sleeps only between iterations.
                idler.park(WaitEvent.PG_SLEEP, Proc.NO_DEADLINE);
            }
        }
        return true;
    }

    @TearDown
    public void check() throws Exception {
        stopped = true;
        idler.wake();
        waiterThread.get();
        bank.checkAndClose(2 * done);
    }
}
