package io.tuplock.internal.measure;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.threads.ThreadProc;
import io.tuplock.internal.workload.CheckFailedException;
import io.tuplock.model.Counters;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;

/** Waits for a run on threads, and ends one that has stalled. The simulator sees a stall for itself. */
final class Watchdog {
    /** Sleeps that end by themselves, however long they are. */
    private static final Set<WaitEvent> TIMED = EnumSet.of(WaitEvent.CLIENT_READ, WaitEvent.PG_SLEEP);

    private Watchdog() {}

    /**
     * Joins the runtime, on a thread of the common pool.
     *
     * @throws CheckFailedException if for all of {@code patience} nothing was counted, and every backend waits for another
     */
    static void join(Engine engine, Duration patience) {
        CompletableFuture<Void> joined = CompletableFuture.runAsync(engine.runtime()::join);
        Counters before = null;
        while (!hasEnded(joined, patience)) {
            Counters now = engine.counters();
            List<Backend> backends = engine.backends();
            boolean allWait = !backends.isEmpty() && backends.stream().allMatch(Watchdog::waitsForAnother);
            if (allWait && before != null && now.equals(before)) {
                String waits = engine.describeWaits();
                backends.forEach(Backend::terminate);
                // Those that can wake must have left the pages before the engine frees them.
                hasEnded(joined.exceptionally(terminated -> null), patience);
                throw new CheckFailedException("it stalled, with every backend waiting.\n" + waits);
            }
            before = allWait ? now : null;
        }
    }

    private static boolean waitsForAnother(Backend backend) {
        WaitEvent event = ((ThreadProc) backend.proc()).waitEvent();
        return event != null && !TIMED.contains(event);
    }

    /** It ignores interrupts, since the engine must outlive its clients. */
    private static boolean hasEnded(CompletableFuture<Void> joined, Duration patience) {
        try {
            return joined.thenApply(ended -> true)
                    .completeOnTimeout(false, patience.toNanos(), TimeUnit.NANOSECONDS)
                    .join();
        } catch (CompletionException e) {
            throw Failures.unwrap(e);
        }
    }
}
