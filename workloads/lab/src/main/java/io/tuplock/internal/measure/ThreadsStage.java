package io.tuplock.internal.measure;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Histograms;
import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.threads.ThreadProc;
import io.tuplock.internal.threads.ThreadsRuntime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Real threads. */
final class ThreadsStage implements Stage, AutoCloseable {
    /** Threads are started asleep, or the first ones would keep the cores from the thread that starts the rest. */
    private static final long NANOS_TO_START_A_THREAD = 400_000;

    /** Sleeps that end by themselves, however long they are. */
    private static final Set<WaitEvent> TIMED =
            EnumSet.of(WaitEvent.CLIENT_READ, WaitEvent.PG_SLEEP, WaitEvent.WAL_SYNC);

    private final ThreadsRuntime runtime;
    private final List<Dispatcher> dispatchers = new ArrayList<>();

    ThreadsStage(long seed, Duration flushLatency) {
        runtime = new ThreadsRuntime(seed, flushLatency);
    }

    /** Without any, clients call their backends directly. */
    void startClientThreads(int jobs, int clients) {
        try {
            while (dispatchers.size() < jobs) {
                dispatchers.add(new Dispatcher(
                        runtime.newProc("client thread " + dispatchers.size()), (clients + jobs - 1) / jobs));
            }
        } catch (OutOfMemoryError e) {
            throw new BadInputException(
                    "this machine could start only " + dispatchers.size() + " client threads: lower -j", e);
        }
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
        return IntStream.range(0, clients).mapToObj(this::seat).toList();
    }

    private Seat seat(int id) {
        Proc proc = runtime.newProc("client " + id);
        return dispatchers.isEmpty()
                ? new Seat(proc, Histograms.empty())
                : new DispatchedSeat(proc, dispatchers.get(id % dispatchers.size()));
    }

    @Override
    public void close() {
        dispatchers.forEach(Dispatcher::close);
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
