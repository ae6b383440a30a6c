package io.tuplock.internal.heapam;

import io.tuplock.internal.heapam.XactWait.Purpose;
import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.visibility.Visibility;
import io.tuplock.model.Counter;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TmResult;
import io.tuplock.model.TuplockException;
import io.tuplock.model.WaitPolicy;

/** The first half of heap_update and heap_delete: waits until the version may be written, or is found to be gone. */
final class WriteWait {
    private final HeapCall call;
    private final HeapSession session;
    private final Visibility visibility;
    private boolean waited;
    private boolean holdersRemain;

    WriteWait(HeapCall call) {
        this.call = call;
        this.session = call.session;
        this.visibility = session.visibility();
    }

    /** Entry and return: the page is pinned and locked exclusively. In between it may have been unlocked. */
    TmResult await(Relation relation, Buffer buffer, int commandId, RowLockMode mode, Purpose purpose) {
        HeapTuple tuple = call.tuple;
        call.tupleLock.begin(relation.id(), tuple.tid(), mode, true);
        waited = false;
        TmResult result;
        do {
            holdersRemain = true;
            result = visibility.update(tuple, commandId);
            if (result == TmResult.BEING_MODIFIED && outwaitHolders(relation, buffer, mode, purpose)) {
                result = visibility.isOnlyLocked(tuple) ? TmResult.OK : Visibility.gone(tuple);
            }
        } while (result == TmResult.BEING_MODIFIED);
        if (result != TmResult.OK) {
            fail(relation, result, purpose);
        }
        return result;
    }

    /** After OK: false if the call waited and every holder has ended, so that the new version need inherit nothing. */
    boolean holdersRemain() {
        return holdersRemain;
    }

    /** Returns false if somebody else wrote xmax during the wait, so that the caller must look again. */
    private boolean outwaitHolders(Relation relation, Buffer buffer, RowLockMode mode, Purpose purpose) {
        Holders holders = call.holders;
        holders.note(call.tuple);
        if (!holders.conflictWith(mode)) {
            return true;
        }
        chargeFirstLook();
        session.buffers().unlock(buffer); // The holders may need this page before they can end.
        if (!holders.isMultiWithMe()) {
            call.tupleLock.takeTurn(true);
        }
        holders.await(mode, WaitPolicy.WAIT, relation, purpose);
        holdersRemain = holders.anyRemain();
        session.buffers().lockExclusive(buffer);
        if (holders.changedIn(call.tuple)) {
            return false;
        }
        if (!holders.isMulti()) {
            visibility.settleXmax(call.tuple);
        }
        return true;
    }

    private void fail(Relation relation, TmResult result, Purpose purpose) {
        if (result == TmResult.INVISIBLE) {
            String verb = purpose == Purpose.UPDATE ? "update" : "delete";
            throw new TuplockException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "attempted to " + verb + " invisible tuple");
        }
        chargeFirstLook();
        call.failure.note(call.tuple, result);
        if (result == TmResult.UPDATED) {
            session.tally().count(Counter.TM_UPDATED, relation.id(), call.tuple.tid());
        }
    }

    private void chargeFirstLook() {
        if (!waited) {
            waited = true;
            session.proc().charge(Step.UPDATE_FINDS_UPDATED);
        }
    }
}
