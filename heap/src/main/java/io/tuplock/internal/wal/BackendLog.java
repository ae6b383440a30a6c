package io.tuplock.internal.wal;

import static io.tuplock.internal.wal.WriteAheadLog.NONE;

import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.stats.Tally;
import io.tuplock.model.Counter;
import java.util.ArrayList;
import java.util.List;

/** One backend's side of the {@link WriteAheadLog}. */
public final class BackendLog {
    private final WriteAheadLog log;
    private final Proc proc;
    private final Tally tally;
    private final List<Proc> toWake = new ArrayList<>();

    /** How far the log was flushed when this backend last looked, like LogwrtResult. */
    private long knownFlushed;

    private boolean hasLogged;

    public BackendLog(WriteAheadLog log, Proc proc, Tally tally) {
        this.log = log;
        this.proc = proc;
        this.tally = tally;
    }

    /** Logs a change, and returns the record's position. Mirrors XLogInsert. */
    public long insert() {
        hasLogged = true;
        tally.add(Counter.WAL_RECORDS, 1);
        return log.insert(proc);
    }

    /**
     * Logs the commit of a transaction that has an xid.
     *
     * @return the record's position, or none if the transaction has logged nothing else, so that nobody needs it flushed
     */
    public long insertCommit() {
        if (hasLogged) {
            return insert();
        }
        insertUnawaited();
        return NONE;
    }

    /** Logs the abort of a (sub)transaction that has an xid. Nobody waits for that: a crash would abort it too. */
    public void insertAbort() {
        insertUnawaited();
    }

    /** Leaves a commit record for the WAL writer to flush. */
    public void leaveToWriter() {
        log.device.chargeNoteForWriter(proc);
        log.callWriter(proc);
    }

    /** Lets the WAL writer catch up with the clock. The caller holds no latch. */
    public void runWriterIfDue() {
        log.runWriterIfDue(proc);
    }

    /** Says that a commit is about to become visible before a flush that it needs. */
    public void beforeEarlyCommit() {
        log.beginEarlyCommits();
    }

    public void endTransaction() {
        hasLogged = false;
    }

    /** The position of the last record that anyone has inserted. */
    public long end() {
        return log.end();
    }

    /** Returns when the log holds the record at a position, and all before it. */
    public void flush(long position) {
        if (position > knownFlushed) {
            tally.add(Counter.WAL_FLUSHES, log.flush(proc, position, toWake) ? 1 : 0);
            knownFlushed = position;
        }
    }

    public boolean isFlushed(long position) {
        if (position > knownFlushed) {
            knownFlushed = log.flushed(proc);
        }
        return position <= knownFlushed;
    }

    /** Whether a hint that an asynchronous commit has happened could reach the disk before its record. */
    public boolean keepsHintsWaiting(long position) {
        return log.keepsHintsWaiting(position);
    }

    /** A record that nobody will wait for needs no position, and so costs real threads no shared write. */
    private void insertUnawaited() {
        tally.add(Counter.WAL_RECORDS, 1);
        log.device.chargeInsert(proc);
        log.device.chargeNoteForWriter(proc);
    }
}
