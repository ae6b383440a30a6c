package io.tuplock.internal.visibility;

import static io.tuplock.internal.tuple.Infomask.COMBO_CID;
import static io.tuplock.internal.tuple.Infomask.XMAX_COMMITTED;
import static io.tuplock.internal.tuple.Infomask.XMAX_INVALID;
import static io.tuplock.internal.tuple.Infomask.XMAX_LOCK_ONLY;
import static io.tuplock.internal.tuple.Infomask.XMIN_COMMITTED;
import static io.tuplock.internal.tuple.Infomask.XMIN_FROZEN;
import static io.tuplock.internal.tuple.Infomask.XMIN_INVALID;

import io.tuplock.internal.multixact.MultiXacts;
import io.tuplock.internal.tuple.Infomask;
import io.tuplock.internal.tuple.TupleHeader;
import io.tuplock.internal.xact.Snapshot;
import io.tuplock.internal.xact.Transaction;
import io.tuplock.internal.xact.Xid;
import io.tuplock.model.TmResult;

/** One backend's visibility checks. Mirrors heapam_visibility.c. */
public final class Visibility {
    /** Where a transaction stands at this moment. */
    private enum Fate {
        MINE,
        RUNNING,
        COMMITTED,
        ABORTED
    }

    private final Transaction transaction;
    private final MultiXacts multiXacts;

    public Visibility(Transaction transaction, MultiXacts multiXacts) {
        this.transaction = transaction;
        this.multiXacts = multiXacts;
    }

    /** Mirrors HeapTupleSatisfiesMVCC. The hinted cases come first and stay small, as scans spend their time here. */
    public boolean mvcc(TupleHeader tuple, Snapshot snapshot) {
        int bits = tuple.infomask();
        if (!Infomask.has(bits, XMIN_COMMITTED)) {
            return !Infomask.has(bits, XMIN_INVALID) && mvccUnhintedXmin(tuple, snapshot);
        }
        if (!Infomask.has(bits, XMIN_INVALID) && snapshot.isConcurrent(tuple.rawXmin())) {
            return false;
        }
        if (Infomask.has(bits, XMAX_INVALID | XMAX_LOCK_ONLY)) {
            return true;
        }
        return Infomask.has(bits, XMAX_COMMITTED)
                ? snapshot.isConcurrent(tuple.rawXmax())
                : outlivesUpdater(tuple, snapshot, false);
    }

    private boolean mvccUnhintedXmin(TupleHeader tuple, Snapshot snapshot) {
        boolean mine = transaction.isMine(tuple.rawXmin());
        boolean inserted = mine
                ? cmin(tuple) < snapshot.commandId()
                : !snapshot.isConcurrent(tuple.rawXmin()) && hintEndedInserter(tuple) == Fate.COMMITTED;
        return inserted && (!tuple.hasUpdater() || outlivesUpdater(tuple, snapshot, mine));
    }

    private boolean outlivesUpdater(TupleHeader tuple, Snapshot snapshot, boolean insertedByMe) {
        int updater = updater(tuple);
        if (transaction.isMine(updater)) {
            return cmax(tuple) >= snapshot.commandId();
        }
        // Nobody else has seen my own version, so its updater can only be a subtransaction that rolled back.
        if (!insertedByMe && snapshot.isConcurrent(updater)) {
            return true;
        }
        return hintEndedUpdater(tuple, updater) == Fate.ABORTED;
    }

    /** Mirrors HeapTupleSatisfiesDirty. */
    public DirtyVerdict dirty(TupleHeader tuple) {
        Fate inserter = inserterFate(tuple);
        if (inserter == Fate.RUNNING) {
            return DirtyVerdict.BEING_INSERTED;
        }
        if (inserter == Fate.ABORTED || tuple.has(XMAX_INVALID)) {
            return inserter == Fate.ABORTED ? DirtyVerdict.GONE : DirtyVerdict.LIVE;
        }
        if (tuple.has(XMAX_LOCK_ONLY)) {
            if (inserter != Fate.MINE && !tuple.xmaxIsMulti() && !transaction.isRunning(tuple.rawXmax())) {
                tuple.hint(XMAX_INVALID);
            }
            return DirtyVerdict.LIVE;
        }
        Fate updater = updaterFate(tuple);
        if (updater == Fate.RUNNING) {
            return DirtyVerdict.BEING_UPDATED;
        }
        return updater == Fate.ABORTED ? DirtyVerdict.LIVE : DirtyVerdict.GONE;
    }

    /** The transaction whose end settles a verdict, or none. Needs the page lock under which that was reached. */
    public int decider(TupleHeader tuple, DirtyVerdict verdict) {
        if (verdict == DirtyVerdict.BEING_UPDATED) {
            return updater(tuple);
        }
        return verdict == DirtyVerdict.BEING_INSERTED ? tuple.rawXmin() : Xid.NONE;
    }

    /** Mirrors HeapTupleSatisfiesUpdate. A running locker gives BEING_MODIFIED even if it is this transaction. */
    public TmResult update(TupleHeader tuple, int commandId) {
        Fate inserter = inserterFate(tuple);
        if (inserter != Fate.COMMITTED && (inserter != Fate.MINE || cmin(tuple) >= commandId)) {
            return TmResult.INVISIBLE;
        }
        if (tuple.has(XMAX_INVALID)) {
            return TmResult.OK;
        }
        if (tuple.has(XMAX_LOCK_ONLY)) {
            return anyRunningOrHintInvalid(tuple, inserter != Fate.MINE) ? TmResult.BEING_MODIFIED : TmResult.OK;
        }
        Fate updater = updaterFate(tuple);
        if (updater == Fate.MINE) {
            return cmax(tuple) >= commandId ? TmResult.SELF_MODIFIED : TmResult.INVISIBLE;
        }
        boolean mayHint = updater == Fate.ABORTED && inserter != Fate.MINE;
        if (updater == Fate.RUNNING || (tuple.xmaxIsMulti() && anyRunningOrHintInvalid(tuple, mayHint))) {
            return TmResult.BEING_MODIFIED;
        }
        return updater == Fate.COMMITTED ? gone(tuple) : TmResult.OK;
    }

    /** Mirrors HeapTupleSatisfiesVacuum, against this backend's horizon. */
    public VacuumVerdict vacuum(TupleHeader tuple) {
        Fate inserter = inserterFate(tuple);
        if (inserter == Fate.ABORTED) {
            return VacuumVerdict.DEAD;
        }
        if (inserter != Fate.COMMITTED) {
            boolean deletedToo = inserter == Fate.MINE && tuple.hasUpdater() && transaction.isMine(updater(tuple));
            return deletedToo ? VacuumVerdict.DELETE_IN_PROGRESS : VacuumVerdict.INSERT_IN_PROGRESS;
        }
        if (tuple.has(XMAX_INVALID)) {
            return VacuumVerdict.LIVE;
        }
        Fate updater = tuple.has(XMAX_LOCK_ONLY) ? Fate.ABORTED : updaterFate(tuple);
        if (updater == Fate.COMMITTED) {
            return transaction.horizon().isRemovable(updater(tuple)) ? VacuumVerdict.DEAD : VacuumVerdict.RECENTLY_DEAD;
        }
        if (updater != Fate.ABORTED) {
            return VacuumVerdict.DELETE_IN_PROGRESS;
        }
        if (!tuple.has(XMAX_INVALID)) {
            anyRunningOrHintInvalid(tuple, true);
        }
        return VacuumVerdict.LIVE;
    }

    /** Whether the hints alone show that nobody can see the version. Mirrors HeapTupleIsSurelyDead. */
    public boolean isSurelyDead(TupleHeader tuple) {
        if (!tuple.has(XMIN_COMMITTED)) {
            return tuple.has(XMIN_INVALID);
        }
        return tuple.has(XMAX_COMMITTED) && transaction.horizon().isRemovable(tuple.rawXmax());
    }

    /** As {@link #isSurelyDead}, by the horizon as last computed, so that asking changes nothing. */
    public boolean isKnownDead(TupleHeader tuple) {
        if (!tuple.has(XMIN_COMMITTED)) {
            return tuple.has(XMIN_INVALID);
        }
        return tuple.has(XMAX_COMMITTED) && transaction.horizon().isKnownRemovable(tuple.rawXmax());
    }

    /** Whether the hints show that every snapshot sees the version, by the horizon as last computed. */
    public boolean isKnownSettled(TupleHeader tuple) {
        return tuple.isHintedLive()
                && (tuple.has(XMIN_INVALID) || transaction.horizon().isKnownRemovable(tuple.rawXmin()));
    }

    /** Whether nobody has updated the version, an aborted member aside. Mirrors HeapTupleHeaderIsOnlyLocked. */
    public boolean isOnlyLocked(TupleHeader tuple) {
        return !tuple.hasUpdater() || (tuple.xmaxIsMulti() && transaction.didAbort(updater(tuple)));
    }

    /** Hints how the single xid in xmax ended, after waiting for it. Mirrors UpdateXmaxHintBits. */
    public void settleXmax(TupleHeader tuple) {
        if (!tuple.has(XMAX_COMMITTED | XMAX_INVALID)) {
            if (tuple.hasUpdater() && transaction.didCommit(tuple.rawXmax())) {
                hintCommitted(tuple, XMAX_COMMITTED);
            } else {
                tuple.hint(XMAX_INVALID);
            }
        }
    }

    /** What became of a version whose updater committed. */
    public static TmResult gone(TupleHeader tuple) {
        return tuple.ctid() == tuple.tid() ? TmResult.DELETED : TmResult.UPDATED;
    }

    /** xmax, or the multixact's updating member. Mirrors HeapTupleHeaderGetUpdateXid. */
    public int updater(TupleHeader tuple) {
        return tuple.xmaxIsMulti() && tuple.hasUpdater() ? multiXacts.updater(tuple.rawXmax()) : tuple.rawXmax();
    }

    /** Meaningful only if this transaction made the version. */
    public int cmin(TupleHeader tuple) {
        return tuple.has(COMBO_CID) ? transaction.comboCids().cmin(tuple.rawCommandId()) : tuple.rawCommandId();
    }

    /** Meaningful only if this transaction replaced the version. */
    public int cmax(TupleHeader tuple) {
        return tuple.has(COMBO_CID) ? transaction.comboCids().cmax(tuple.rawCommandId()) : tuple.rawCommandId();
    }

    /** Stores cmax, keeping cmin in a combo id if this transaction will need it. Needs the exclusive page lock. */
    public void setCmax(TupleHeader tuple, int commandId) {
        boolean combo = !tuple.has(XMIN_COMMITTED) && transaction.isMine(tuple.rawXmin());
        tuple.setCommandId(combo ? transaction.comboCids().idOf(cmin(tuple), commandId) : commandId, combo);
    }

    private Fate inserterFate(TupleHeader tuple) {
        if (tuple.has(XMIN_FROZEN)) {
            return tuple.has(XMIN_COMMITTED) ? Fate.COMMITTED : Fate.ABORTED;
        }
        if (transaction.isMine(tuple.rawXmin())) {
            return Fate.MINE;
        }
        return transaction.isRunning(tuple.rawXmin()) ? Fate.RUNNING : hintEndedInserter(tuple);
    }

    private Fate updaterFate(TupleHeader tuple) {
        if (tuple.has(XMAX_COMMITTED)) {
            return Fate.COMMITTED;
        }
        int updater = updater(tuple);
        if (transaction.isMine(updater)) {
            return Fate.MINE;
        }
        return transaction.isRunning(updater) ? Fate.RUNNING : hintEndedUpdater(tuple, updater);
    }

    private Fate hintEndedInserter(TupleHeader tuple) {
        if (transaction.didCommit(tuple.rawXmin())) {
            hintCommitted(tuple, XMIN_COMMITTED);
            return Fate.COMMITTED;
        }
        tuple.hint(XMIN_INVALID);
        return Fate.ABORTED;
    }

    private Fate hintEndedUpdater(TupleHeader tuple, int updater) {
        boolean committed = transaction.didCommit(updater);
        if (!tuple.xmaxIsMulti()) {
            if (committed) {
                hintCommitted(tuple, XMAX_COMMITTED);
            } else {
                tuple.hint(XMAX_INVALID);
            }
        }
        return committed ? Fate.COMMITTED : Fate.ABORTED;
    }

    /** Hints the commit that was just looked up, unless that has to wait for a flush. */
    private void hintCommitted(TupleHeader tuple, int hint) {
        if (!transaction.foundUnflushedCommit() || transaction.mayHint(tuple.pagePosition())) {
            tuple.hint(hint);
        }
    }

    private boolean anyRunningOrHintInvalid(TupleHeader tuple, boolean mayHint) {
        int xmax = tuple.rawXmax();
        boolean running = tuple.xmaxIsMulti() ? multiXacts.anyRunning(xmax) : transaction.isRunning(xmax);
        if (!running && mayHint) {
            tuple.hint(XMAX_INVALID);
        }
        return running;
    }
}
