package io.tuplock.internal.xact;

import io.tuplock.internal.runtime.Padded;

/** The numbers that every transaction changes, on a cache line of their own. Mirrors TransamVariables. */
abstract class XidCounters extends Padded {
    /** Guarded by XidGenLock. The others are guarded by ProcArrayLock. */
    long nextXid;
    /** One past the latest xid that has ended. */
    long xmax;

    long completions;

    private XidCounters(int firstXid) {
        nextXid = Integer.toUnsignedLong(firstXid);
        xmax = nextXid;
    }

    @SuppressWarnings("unused")
    static XidCounters from(int firstXid) {
        return new XidCounters(firstXid) {
            private long q1, q2, q3, q4, q5, q6, q7;
        };
    }
}
