package io.tuplock.internal.measure;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Histograms;
import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.threads.ThreadProc;
import io.tuplock.internal.threads.ThreadsRuntime;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Real threads. */
final class ThreadsStage implements Stage {
    /** Threads are started asleep, or the first ones would keep the cores from the thread that starts the rest. */
    private static final long NANOS_TO_START_A_THREAD = 400_000;

    /** Sleeps that end by themselves, however long they are. */
    private static final Set<WaitEvent> TIMED =
            EnumSet.of(WaitEvent.CLIENT_READ, WaitEvent.PG_SLEEP, WaitEvent.WAL_SYNC);

    private final ThreadsRuntime runtime;

    ThreadsStage(long seed, Duration flushLatency) {
        runtime = new ThreadsRuntime(seed, flushLatency);
    }

    @Override
    public EngineKind kind() {
        return EngineKind.THREADS;
    }

    @Override
    public EngineRuntime runtime() {
        return runtime;
    }

    @Override
    public List<Seat> seats(Engine engine, int clients) {
        return IntStream.range(0, clients)
                .mapToObj(id -> new Seat(runtime.newProc("client " + id), Histograms.empty()))
                .toList();
    }

    @Override
    public long nanosToStart(int clients) {
        return NANOS_TO_START_A_THREAD * clients;
    }

    @Override
    public boolean waitsForAnother(Backend backend) {
        WaitEvent event = ((ThreadProc) backend.proc()).waitEvent();
        return event != null && !TIMED.contains(event);
    }
}
