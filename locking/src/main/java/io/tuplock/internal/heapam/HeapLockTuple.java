package io.tuplock.internal.heapam;

import static io.tuplock.internal.tuple.Infomask.HOT_UPDATED;
import static io.tuplock.internal.tuple.Infomask.KEYS_UPDATED;
import static io.tuplock.internal.tuple.Infomask.XMAX_LOCK_ONLY;

import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.BufferAccess;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.Infomask;
import io.tuplock.internal.tuple.TupleSlot;
import io.tuplock.internal.visibility.Visibility;
import io.tuplock.model.Counter;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.TmResult;
import io.tuplock.model.WaitPolicy;

/** Mirrors heap_lock_tuple. */
final class HeapLockTuple {
    /** What a step returns when the header has changed under it. */
    private static final TmResult LOOK_AGAIN = TmResult.BEING_MODIFIED;

    private final HeapCall call;
    private final HeapSession session;
    private final BufferAccess buffers;
    private final Visibility visibility;
    private final HeapTuple tuple;
    private final Holders holders;
    private final Successors successors;

    private RowLockMode mode = RowLockMode.EXCLUSIVE;
    private WaitPolicy policy = WaitPolicy.WAIT;
    private boolean follow;
    private boolean skipTupleLock;

    HeapLockTuple(HeapCall call, Successors successors) {
        this.call = call;
        this.session = call.session;
        this.buffers = session.buffers();
        this.visibility = session.visibility();
        this.tuple = call.tuple;
        this.holders = call.holders;
        this.successors = successors;
    }

    TmResult lock(
            Relation relation,
            long tid,
            int commandId,
            RowLockMode mode,
            WaitPolicy policy,
            boolean follow,
            TupleSlot slot) {
        this.mode = mode;
        this.policy = policy;
        this.follow = follow;
        session.tally().count(Counter.HEAP_LOCK_TUPLE, relation.id(), tid);
        Buffer buffer = call.open(relation, tid);
        call.tupleLock.begin(relation.id(), tid, mode, !follow);
        TmResult result = LOOK_AGAIN;
        for (boolean firstPass = true; result == LOOK_AGAIN; firstPass = false) {
            result = visibility.update(tuple, commandId);
            if (result == TmResult.BEING_MODIFIED || result == TmResult.UPDATED || result == TmResult.DELETED) {
                holders.note(tuple);
                buffers.unlock(buffer);
                if (firstPass && holders.includeMe(mode)) {
                    session.proc().charge(Step.LOCK_FINDS_UPDATED);
                    slot.storePinned(tuple, buffer);
                    return TmResult.OK;
                }
                skipTupleLock = firstPass ? holders.isMultiWithMe() : skipTupleLock;
                result = getPastHolders(relation, buffer, result);
            }
        }
        if (result == TmResult.OK) {
            stamp();
            buffers.addPin(buffer);
        } else {
            session.proc().charge(Step.LOCK_FINDS_UPDATED);
            call.failure.note(tuple, result);
        }
        call.close(buffer);
        if (result == TmResult.OK) {
            slot.storePinned(tuple, buffer);
        }
        return result;
    }

    /** Entry: the page is unlocked. Return: it is locked exclusively. OK means that the version may be stamped. */
    private TmResult getPastHolders(Relation relation, Buffer buffer, TmResult found) {
        if (mode == RowLockMode.KEY_SHARE && !holders.has(KEYS_UPDATED)) {
            return shareKey(relation, buffer);
        }
        if (mode == RowLockMode.SHARE
                && holders.has(XMAX_LOCK_ONLY)
                && !holders.strongestMode().conflictsWith(mode)) {
            buffers.lockExclusive(buffer);
            boolean stillShared = tuple.has(XMAX_LOCK_ONLY)
                    && !Infomask.lockMode(tuple.bits()).conflictsWith(mode);
            return stillShared ? TmResult.OK : LOOK_AGAIN;
        }
        // A lone holder that does not conflict is a key-share locker, or this transaction upgrading its lock.
        if ((mode == RowLockMode.NO_KEY_EXCLUSIVE || !holders.isMulti()) && !holders.conflictWith(mode)) {
            buffers.lockExclusive(buffer);
            return holders.changedIn(tuple) ? LOOK_AGAIN : TmResult.OK;
        }
        if (found != TmResult.BEING_MODIFIED) {
            buffers.lockExclusive(buffer); // The second page lock of a visit that only learns what heap_update knew.
            return found;
        }
        return outwaitHolders(relation, buffer);
    }

    /** No key is changing, so even an updater, running or committed, is no obstacle. Its versions get the lock too. */
    private TmResult shareKey(Relation relation, Buffer buffer) {
        TmResult result = lockSuccessors(relation);
        buffers.lockExclusive(buffer);
        if (result != TmResult.OK) {
            return result;
        }
        // Meanwhile somebody may have taken the exclusive lock, or made a successor that is not locked yet.
        boolean newUpdate = holders.has(XMAX_LOCK_ONLY) || tuple.ctid() != holders.ctid();
        return tuple.has(KEYS_UPDATED) || (newUpdate && !visibility.isOnlyLocked(tuple)) ? LOOK_AGAIN : TmResult.OK;
    }

    private TmResult outwaitHolders(Relation relation, Buffer buffer) {
        boolean myTurn = skipTupleLock
                || call.tupleLock.takeTurn(policy == WaitPolicy.WAIT)
                || XactWait.refuse(policy, relation);
        TmResult result = myTurn && holders.await(mode, policy, relation, XactWait.Purpose.LOCK)
                ? lockSuccessors(relation)
                : TmResult.WOULD_BLOCK;
        buffers.lockExclusive(buffer);
        if (result != TmResult.OK) {
            return result;
        }
        if (holders.changedIn(tuple)) {
            return LOOK_AGAIN;
        }
        if (!holders.isMulti()) {
            visibility.settleXmax(tuple);
        }
        return visibility.isOnlyLocked(tuple) ? TmResult.OK : Visibility.gone(tuple);
    }

    private TmResult lockSuccessors(Relation relation) {
        return follow && holders.hasSuccessor()
                ? successors.lock(relation, holders.ctid(), holders.members().updater(), mode)
                : TmResult.OK;
    }

    private void stamp() {
        session.proc().charge(Step.LOCK_ROW);
        call.newXmax.add(tuple, mode, false).writeTo(tuple);
        if (tuple.has(XMAX_LOCK_ONLY)) {
            // Cuts off the version of an update that aborted.
            tuple.setFlag(HOT_UPDATED, false);
            tuple.setCtid(tuple.tid());
        }
    }
}
