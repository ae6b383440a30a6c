package io.tuplock.internal.table;

import io.tuplock.internal.multixact.MultiXacts;
import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.BufferAccess;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.SharedState;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.stats.Tally;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.visibility.DirtyVerdict;
import io.tuplock.internal.visibility.Visibility;
import io.tuplock.internal.wal.BackendLog;
import io.tuplock.internal.xact.Snapshot;
import io.tuplock.internal.xact.Transaction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One backend's side of {@link Storage}: what PostgreSQL keeps in a process's global variables. */
public final class HeapSession {
    private final Storage storage;
    private final Proc proc;
    private final Tally tally;
    private final BufferAccess buffers;
    private final BackendLog log;
    private final Transaction transaction;
    private final MultiXacts multiXacts;
    private final Visibility visibility;
    private final Interrupts interrupts;
    private final Pruner pruner;
    private final PageChooser pageChooser;
    private final HeapTuple peeked = new HeapTuple();

    ScanWitness scanWitness = ScanWitness.NONE;

    public HeapSession(Storage storage, EngineRuntime runtime, Proc proc, int pid, Transaction.XidListener listener) {
        this.storage = storage;
        this.proc = proc;
        tally = new Tally();
        buffers = new BufferAccess(proc, tally);
        log = new BackendLog(storage.log(), proc, tally);
        transaction = new Transaction(storage.procArray(), proc, log, listener);
        multiXacts = new MultiXacts(storage.multiXactStore(), proc, transaction, log, tally);
        visibility = new Visibility(transaction, multiXacts);
        interrupts = new Interrupts(proc, runtime.newSharedState(SharedState.Kind.CANCEL, pid));
        pruner = new Pruner(proc, tally, log, buffers, visibility, transaction.horizon());
        pageChooser = new PageChooser(proc, buffers);
    }

    public Storage storage() {
        return storage;
    }

    public Proc proc() {
        return proc;
    }

    public Tally tally() {
        return tally;
    }

    public BufferAccess buffers() {
        return buffers;
    }

    public BackendLog log() {
        return log;
    }

    /** Logs a change to a page, if its table is logged. Needs the exclusive page lock. */
    public void logChange(Relation relation, Buffer buffer) {
        assert buffers.isLockedExclusively(buffer) : "the page could be read before it has its record's position";
        relation.logChange(log, buffer);
    }

    /** Logs a change to one of a table's indexes, if the table is logged. */
    public void logChange(Relation relation) {
        if (relation.persistence() == Persistence.LOGGED) {
            log.insert();
        }
    }

    public Transaction transaction() {
        return transaction;
    }

    public MultiXacts multiXacts() {
        return multiXacts;
    }

    public Visibility visibility() {
        return visibility;
    }

    public Interrupts interrupts() {
        return interrupts;
    }

    public PageChooser pageChooser() {
        return pageChooser;
    }

    /** Replaces PostgreSQL's test of whether a scan or a lookup should prune a page that has a pd_prune_xid. */
    public void pruneWhen(Predicate<PruneVisit> trigger) {
        pruner.trigger = trigger;
    }

    public void watchScans(ScanWitness witness) {
        scanWitness = witness;
    }

    Pruner pruner() {
        return pruner;
    }

    /**
     * Finds a version by TID, with no visibility test: the first half of heap_fetch.
     *
     * @return its page, pinned and locked shared; or null, holding nothing, if no version is there now
     */
    public @Nullable Buffer fetchLocked(Relation relation, long tid, HeapTuple into) {
        if (Integer.compareUnsigned(Tid.block(tid), relation.peekPageCount()) >= 0) {
            return null;
        }
        Buffer buffer = buffers.pin(relation.buffer(Tid.block(tid)));
        buffers.lockShared(buffer);
        proc.charge(Step.FETCH);
        if (into.wrap(relation.desc(), buffer, Tid.line(tid))) {
            return buffer;
        }
        buffers.unlockAndUnpin(buffer);
        return null;
    }

    /** Whether a snapshot sees the version at a TID; without a snapshot, whether it passes the dirty check. */
    public boolean sees(Relation relation, long tid, @Nullable Snapshot snapshot) {
        Buffer buffer = buffers.pin(relation.buffer(Tid.block(tid)));
        buffers.lockSharedUncounted(buffer);
        boolean seen = peeked.wrap(relation.desc(), buffer, Tid.line(tid))
                && (snapshot == null
                        ? visibility.dirty(peeked) != DirtyVerdict.GONE
                        : visibility.mvcc(peeked, snapshot));
        buffers.unlockAndUnpin(buffer);
        return seen;
    }
}
