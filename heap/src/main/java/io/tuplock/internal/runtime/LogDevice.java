package io.tuplock.internal.runtime;

import io.tuplock.internal.io.Durations;
import java.time.Duration;

/** What the write-ahead log is flushed to. Nothing is ever written: a flush only takes time. */
public interface LogDevice {
    /** About what fdatasync took on the machine that the {@code postgres} cost profile comes from. */
    Duration DEFAULT_LATENCY = Duration.ofNanos(200_000);

    Duration MAX_LATENCY = Duration.ofSeconds(1);

    /** For a runtime in which only timers take time. */
    LogDevice INSTANT = () -> 0;

    /** How long one flush takes, however much it writes. */
    long latencyNanos();

    /** Returns when the latency has passed. The caller holds no latch, and nobody else is flushing. */
    default void flush(Proc proc) {
        proc.sleep(WaitEvent.WAL_SYNC, latencyNanos());
    }

    /** Accounts for putting one record in the log's buffers. It never lets another backend run. */
    default void chargeInsert(Proc proc) {}

    /** Accounts for telling the WAL writer of a record that nobody will wait for, like XLogSetAsyncXactLSN. */
    default void chargeNoteForWriter(Proc proc) {}

    /** The sentence with which a heading says what a commit costs. */
    static String describe(Duration latency) {
        return latency.isZero()
                ? "A commit waits for nothing: the log's flush takes no time."
                : "A commit that changed a logged table waits for a flush of " + Durations.format(latency)
                        + ", which concurrent commits share.";
    }
}
