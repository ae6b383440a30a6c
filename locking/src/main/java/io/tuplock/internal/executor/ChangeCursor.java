package io.tuplock.internal.executor;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tuple.TupleSlot;
import io.tuplock.model.RowLockMode;
import io.tuplock.variant.RowChange;

/** The further steps that a variant has during an UPDATE or DELETE. */
final class ChangeCursor extends ChainCursor implements RowChange {
    final TupleSlot oldVersion;

    private boolean delete;
    private boolean locked;

    ChangeCursor(Backend backend, EvalPlanQual epq) {
        super(backend, epq);
        oldVersion = new TupleSlot(backend.heap().buffers());
    }

    @Override
    void beginRow(Relation relation, long tid, RowLockMode mode) {
        super.beginRow(relation, tid, mode);
        locked = false;
        delete = false;
    }

    void setDelete(boolean delete) {
        this.delete = delete;
    }

    void markLocked() {
        locked = true;
    }

    @Override
    public boolean isDelete() {
        return delete;
    }

    @Override
    public void startRecheck() {
        epq.start();
    }

    @Override
    public boolean recheck() {
        return epq.recheck(tableId());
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
        heapAm.fetchRowVersion(relation(), tid(), oldVersion);
    }

    @Override
    public void copyOldVersion() {
        oldVersion.copyFrom(epq.slot());
    }
}
