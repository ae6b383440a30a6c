package io.tuplock.internal.threads;

import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.LogDevice;
import io.tuplock.internal.runtime.Pinners;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.SharedState;
import java.time.Duration;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Runs each started proc on a thread of its own. Thread-safe. */
public final class ThreadsRuntime implements EngineRuntime {
    private final long originNanos = System.nanoTime();
    private final SplittableRandom seeds;
    private final LogDevice logDevice;
    private final Queue<Thread> started = new ConcurrentLinkedQueue<>();
    private final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();

    public ThreadsRuntime(long seed) {
        this(seed, LogDevice.DEFAULT_LATENCY);
    }

    public ThreadsRuntime(long seed, Duration flushLatency) {
        if (flushLatency.isNegative() || flushLatency.compareTo(LogDevice.MAX_LATENCY) > 0) {
            throw new IllegalArgumentException("the flush latency must be from 0 to 1 s, not " + flushLatency);
        }
        seeds = new SplittableRandom(seed);
        logDevice = new SleepingDevice(flushLatency.toNanos());
    }

    @Override
    public LogDevice logDevice() {
        return logDevice;
    }

    @Override
    public synchronized ThreadProc newProc(String name) {
        return new ThreadProc(name, originNanos, seeds.split());
    }

    @Override
    public Latch newLatch(LatchKind kind, long id) {
        return kind == LatchKind.COMMIT_LOG ? ElidedLatch.INSTANCE : ThreadLatch.of(kind);
    }

    @Override
    public Pinners newPinners(Latch contentLock, long id) {
        return (ThreadLatch) contentLock;
    }

    @Override
    public SharedState newSharedState(SharedState.Kind kind, long id) {
        return Unobserved.INSTANCE;
    }

    @Override
    public void start(Proc proc, Runnable body) {
        Thread thread = Daemons.thread(proc.name(), body);
        thread.setUncaughtExceptionHandler((failed, failure) -> failures.add(failure));
        thread.start();
        started.add(thread);
    }

    @Override
    public void join() {
        for (Thread thread = started.poll(); thread != null; thread = started.poll()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IllegalStateException("interrupted while waiting for " + thread.getName(), e);
            }
        }
        Throwable first = failures.poll();
        failures.clear();
        if (first instanceof RuntimeException e) {
            throw e;
        } else if (first instanceof Error e) {
            throw e;
        } else if (first != null) {
            throw new IllegalStateException(first);
        }
    }

    private enum Unobserved implements SharedState {
        INSTANCE;

        @Override
        public void beforeRead(Proc proc) {}

        @Override
        public void beforeWrite(Proc proc) {}
    }
}
