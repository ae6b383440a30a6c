package io.tuplock.internal.executor;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tuple.TupleSlot;
import io.tuplock.model.RowLockMode;
import io.tuplock.variant.RowChange;

/** The further steps that a variant has during an UPDATE or DELETE. */
final class ChangeCursor extends ChainCursor implements RowChange {
    final TupleSlot oldVersion;

    private boolean delete;
    private boolean locked;
    private boolean written;
    private long newTid;

    ChangeCursor(Backend backend, EvalPlanQual epq) {
        super(backend, epq);
        oldVersion = new TupleSlot(backend.heap().buffers());
    }

    @Override
    void beginRow(Relation relation, long tid, RowLockMode mode) {
        super.beginRow(relation, tid, mode);
        locked = false;
        written = false;
        newTid = Tid.NONE;
        delete = false;
    }

    void setDelete(boolean delete) {
        this.delete = delete;
    }

    void markLocked() {
        locked = true;
    }

    void markWritten(long newTid) {
        this.written = true;
        this.newTid = newTid;
        backend.witness().wrote(tid(), newTid);
    }

    @Override
    public boolean wasWritten() {
        return written;
    }

    @Override
    public long newTid() {
        return newTid;
    }

    @Override
    public boolean isDelete() {
        return delete;
    }

    @Override
    public void startRecheck() {
        services.requireInCall();
        epq.start();
    }

    @Override
    public boolean recheck() {
        services.requireInCall();
        boolean passed = meetsConditions();
        backend.witness().tested(epq.slot().tuple(), passed);
        return passed;
    }

    @Override
    public boolean wasLocked() {
        return locked;
    }

    @Override
    public boolean isSlotFilled() {
        return epq.isSlotFilled();
    }

    @Override
    public void fetchOldVersion() {
        services.requireUnlatched();
        heapAm.fetchRowVersion(relation(), tid(), oldVersion);
    }

    @Override
    public void copyOldVersion() {
        services.requireInCall();
        oldVersion.copyFrom(epq.slot());
    }
}
