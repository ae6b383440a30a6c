package io.tuplock.internal.heapam;

import io.tuplock.model.RowLockMode;
import io.tuplock.model.TmResult;

/** What a heap call that did not return OK saw of the version. Its caller owns it, and passes it in: TM_FailureData. */
public final class Failure {
    TmResult result = TmResult.OK;
    RowLockMode mode = RowLockMode.EXCLUSIVE;
    long ctid;
    int updater;
    int cmax;

    /** The row lock that the call needed. For heap_update, that depends on whether a key changes. */
    public RowLockMode mode() {
        return mode;
    }

    public long ctid() {
        return ctid;
    }

    public int updater() {
        return updater;
    }

    /** Meaningful after SELF_MODIFIED. */
    public int cmax() {
        return cmax;
    }
}
