package io.tuplock.internal.xact;

import io.tuplock.internal.runtime.Proc;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/** What one backend publishes in the proc array, beside its top xid. Only that backend writes it. */
final class ProcEntry {
    private static final AtomicIntegerFieldUpdater<ProcEntry> XMIN =
            AtomicIntegerFieldUpdater.newUpdater(ProcEntry.class, "xmin");

    final Proc proc;
    final int slot;

    /** The oldest xid that this backend's snapshots count as running, or none. */
    volatile int xmin;

    /** Its subtransactions that have not aborted, oldest first. Readers take the count first, then the array. */
    volatile int[] subxids = new int[0];

    volatile int subxidCount;

    ProcEntry(Proc proc, int slot) {
        this.proc = proc;
        this.slot = slot;
    }

    /** A release is enough: setting is followed by a latch release, and a late clearing only delays pruning. */
    void setXmin(int xid) {
        XMIN.lazySet(this, xid);
    }

    void addSubxid(int xid) {
        int count = subxidCount;
        assert count == 0 || Xid.precedes(subxids[count - 1], xid) : "subxids are searched in order";
        int[] target = count < subxids.length ? subxids : Arrays.copyOf(subxids, 2 * count + 4);
        target[count] = xid;
        subxids = target;
        subxidCount = count + 1;
    }

    /** The position of a subxid, or -1. */
    int indexOfSubxid(int xid) {
        int high = subxidCount - 1;
        int[] sorted = subxids;
        for (int low = 0; low <= high; ) {
            int middle = (low + high) >>> 1;
            if (sorted[middle] == xid) {
                return middle;
            } else if (Xid.precedes(sorted[middle], xid)) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return -1;
    }
}
