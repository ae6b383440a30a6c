package io.tuplock.internal.table;

import io.tuplock.internal.tuple.TupleFilter;
import io.tuplock.internal.xact.Snapshot;

/** Hears what one backend's scans see, so that {@code verify} can judge plain reads. */
public interface ScanWitness {
    ScanWitness NONE = new ScanWitness() {};

    /** A scan begins. It tests each version that it finds visible with the filter returned, in place of its own. */
    default TupleFilter opened(Relation relation, Snapshot snapshot, TupleFilter filter) {
        return filter;
    }

    /** The scan that was given this filter has no more rows. */
    default void finished(TupleFilter filter, boolean readWholeTable) {}
}
