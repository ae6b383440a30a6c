package io.tuplock.internal.heapam;

import io.tuplock.internal.multixact.Members;
import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.BufferAccess;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.internal.table.PostgresBug;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.Infomask;
import io.tuplock.internal.visibility.Visibility;
import io.tuplock.internal.xact.Transaction;
import io.tuplock.internal.xact.Xid;
import io.tuplock.model.Counter;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.TmResult;
import io.tuplock.model.WaitPolicy;

/**
 * Puts a row lock on the later versions of a row, so that it holds whichever of them ends up live. Mirrors
 * heap_lock_updated_tuple, including that its waits take no tuple lock and ignore NOWAIT and SKIP LOCKED.
 */
final class Successors {
    private enum Verdict {
        STAMP,
        /** This transaction already has a claim on the version. */
        SKIP,
        /** The version belongs to another row, or to an update that aborted. */
        END_OF_CHAIN,
        GONE,
        WAIT
    }

    private final HeapSession session;
    private final BufferAccess buffers;
    private final Transaction transaction;
    private final XactWait xactWait;
    private final Holders holders;
    private final NewXmax newXmax;
    private final HeapTuple tuple = new HeapTuple();
    private int blocker;

    Successors(HeapSession session, XactWait xactWait) {
        this.session = session;
        this.buffers = session.buffers();
        this.transaction = session.transaction();
        this.xactWait = xactWait;
        this.holders = new Holders(session);
        this.newXmax = new NewXmax(session);
    }

    /** Entry and return: no page is locked. Stamps already made stay if a later version turns out to be gone. */
    TmResult lock(Relation relation, long first, int firstMaker, RowLockMode mode) {
        assert !buffers.holdsAnyLock() && firstMaker != Xid.NONE;
        TmResult result = TmResult.OK;
        int maker = firstMaker;
        for (long tid = first; tid != Tid.NONE && tid != Tid.MOVED_PARTITIONS; ) {
            transaction.currentXid(); // Getting an xid takes a heavyweight lock, so it comes before the page lock.
            session.tally().count(Counter.SUCCESSOR_FETCH, relation.id(), tid);
            Buffer buffer = session.fetchLocked(relation, tid, tuple);
            if (buffer == null) {
                break;
            }
            buffers.unlock(buffer);
            Verdict verdict = outwaitHolders(relation, buffer, maker, tid == first, mode);
            if (verdict == Verdict.STAMP) {
                session.proc().charge(Step.LOCK_ROW);
                newXmax.addLocker(tuple, mode).writeTo(tuple);
                session.logChange(relation, buffer);
            } else if (verdict == Verdict.GONE) {
                result = Visibility.gone(tuple);
            }
            boolean goesOn = (verdict == Verdict.STAMP || verdict == Verdict.SKIP)
                    && tuple.ctid() != tid
                    && !session.visibility().isOnlyLocked(tuple);
            maker = goesOn ? session.visibility().updater(tuple) : maker;
            tid = goesOn ? tuple.ctid() : Tid.NONE;
            buffers.unlockAndUnpin(buffer);
        }
        return result;
    }

    /** Returns with the page locked exclusively. */
    private Verdict outwaitHolders(Relation relation, Buffer buffer, int maker, boolean isFirst, RowLockMode mode) {
        while (true) {
            buffers.lockExclusive(buffer);
            Verdict verdict = judge(maker, isFirst, mode);
            if (verdict != Verdict.WAIT) {
                return verdict;
            }
            buffers.unlock(buffer);
            xactWait.await(blocker, WaitPolicy.WAIT, relation, tuple.tid(), XactWait.Purpose.LOCK_UPDATED);
        }
    }

    private Verdict judge(int maker, boolean isFirst, RowLockMode mode) {
        // Nothing pinned the successor, so it may have been pruned, and its line given to another row.
        boolean reused =
                tuple.rawXmin() != maker && !(isFirst && session.storage().has(PostgresBug.REUSED_LINE));
        if (reused || transaction.didAbort(tuple.rawXmin())) {
            return Verdict.END_OF_CHAIN;
        }
        if (tuple.has(Infomask.XMAX_INVALID)) {
            return Verdict.STAMP;
        }
        holders.note(tuple);
        Members members = holders.members();
        for (int i = 0; i < members.size(); i++) {
            int xid = members.xid(i);
            if (transaction.isMine(xid)) {
                return session.storage().has(PostgresBug.OWN_LOCK_IN_WALK) ? Verdict.GONE : Verdict.SKIP;
            }
            if (!members.status(i).mode().conflictsWith(mode)) {
                continue;
            }
            if (transaction.isRunning(xid)) {
                blocker = xid;
                return Verdict.WAIT;
            }
            if (members.status(i).isUpdate() && transaction.didCommit(xid)) {
                return Verdict.GONE;
            }
        }
        return Verdict.STAMP;
    }
}
