package io.tuplock.internal.heapam;

import io.tuplock.internal.lmgr.Locker;
import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.Infomask;
import io.tuplock.internal.tuple.TupleSlot;
import io.tuplock.internal.xact.Xid;
import io.tuplock.model.Counter;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import io.tuplock.variant.Policies;
import io.tuplock.variant.Variant;

/** One backend's heap calls. Entry and return: no page is locked. Any result but OK fills in the {@link Failure}. */
public final class HeapAm {
    private final HeapSession session;
    private final XactWait xactWait;
    private final PagePolicies pages;
    private final HeapCall call;
    private final HeapWrite heapWrite;
    private final HeapLockTuple heapLockTuple;

    public HeapAm(HeapSession session, Locker locker, Variant variant, Policies policies, VariantServices services) {
        this.session = session;
        xactWait = new XactWait(session, locker);
        call = new HeapCall(session, locker, variant, services);
        pages = new PagePolicies(session, services, policies);
        heapWrite = new HeapWrite(call, xactWait, pages, services.events());
        heapLockTuple = new HeapLockTuple(call, xactWait);
    }

    /** Mirrors heap_insert. The row, fresh from a builder, gets its header and TID. Indexes are the caller's business. */
    public void insert(Relation relation, HeapTuple row, int commandId) {
        row.setXmin(session.transaction().currentXid());
        row.setCommandId(commandId, false);
        int first = pages.firstChoice(relation, null, row.length());
        Buffer buffer = session.pageChooser().lockPageWithRoom(relation, row.length(), null, first);
        session.proc().charge(Step.INSERT_ROW);
        row.placeOn(buffer);
        session.logChange(relation, buffer);
        session.tally().count(Counter.ROWS_INSERTED, relation.id(), row.tid());
        session.buffers().unlockAndUnpin(buffer);
    }

    /** Makes a version that was just inserted dead to everyone at once. Mirrors heap_abort_speculative. */
    public void abortSpeculative(Relation relation, long tid) {
        Buffer buffer = call.open(relation, tid);
        HeapWrite.markPrunable(buffer.page(), call.tuple.rawXmin());
        assert session.transaction().isMine(call.tuple.rawXmin()) : "withdrawing another transaction's insert";
        call.tuple.setXmin(Xid.NONE);
        call.tuple.setFlag(Infomask.XMIN_INVALID, true);
        session.logChange(relation, buffer);
        session.tally().count(Counter.ROWS_DELETED, relation.id(), tid);
        call.close(buffer);
    }

    /** heap_update and heap_delete. */
    public HeapWrite heapWrite() {
        return heapWrite;
    }

    /** heap_lock_tuple. */
    public HeapLockTuple heapLockTuple() {
        return heapLockTuple;
    }

    /** Puts a version in the slot, visible or not. Mirrors table_tuple_fetch_row_version with SnapshotAny. */
    public void fetchRowVersion(Relation relation, long tid, TupleSlot slot) {
        session.tally().count(Counter.FETCH_ROW_VERSION, relation.id(), tid);
        Buffer buffer = session.fetchLocked(relation, tid, call.tuple);
        if (buffer == null) {
            throw new TuplockException(SqlState.INTERNAL_ERROR, "failed to fetch tuple " + Tid.toString(tid));
        }
        session.buffers().unlock(buffer);
        slot.storePinned(call.tuple, buffer);
    }

    public XactWait xactWait() {
        return xactWait;
    }
}
