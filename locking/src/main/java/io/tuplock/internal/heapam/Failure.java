package io.tuplock.internal.heapam;

import io.tuplock.internal.tuple.TupleHeader;
import io.tuplock.internal.visibility.Visibility;
import io.tuplock.model.TmResult;

/** What the last heap call that failed saw of the version, like TM_FailureData. */
public final class Failure {
    private final Visibility visibility;
    private long ctid;
    private int updater;
    private int cmax;

    Failure(Visibility visibility) {
        this.visibility = visibility;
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

    /** Needs the page lock. */
    void note(TupleHeader tuple, TmResult result) {
        ctid = tuple.ctid();
        updater = visibility.updater(tuple);
        cmax = result == TmResult.SELF_MODIFIED ? visibility.cmax(tuple) : 0;
    }
}
