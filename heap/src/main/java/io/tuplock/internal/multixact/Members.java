package io.tuplock.internal.multixact;

import io.tuplock.internal.xact.Xid;
import java.util.Arrays;

/** A reusable list of multixact members, sorted by xid and then by status. */
public final class Members {
    /** Each is the xid above the status. */
    private long[] packed = new long[4];

    private int size;

    public int size() {
        return size;
    }

    public int xid(int index) {
        return xidOf(packed[index]);
    }

    public MemberStatus status(int index) {
        return MemberStatus.ofNumber((int) packed[index]);
    }

    /** The one member that updated or deleted the version, or none. */
    public int updater() {
        for (int i = 0; i < size; i++) {
            if (status(i).isUpdate()) {
                return xid(i);
            }
        }
        return Xid.NONE;
    }

    public void clear() {
        size = 0;
    }

    public void add(int xid, MemberStatus status) {
        addPacked((long) xid << 32 | status.ordinal());
    }

    static int xidOf(long member) {
        return (int) (member >> 32);
    }

    long packed(int index) {
        return packed[index];
    }

    void addPacked(long member) {
        if (size == packed.length) {
            packed = Arrays.copyOf(packed, 2 * size);
        }
        int at = size++;
        // With the xid on top, the sign of a difference orders xids around the circle, and then statuses.
        for (; at > 0 && member - packed[at - 1] < 0; at--) {
            packed[at] = packed[at - 1];
        }
        packed[at] = member;
    }

    int contentHash() {
        int hash = size;
        for (int i = 0; i < size; i++) {
            hash = 31 * hash + Long.hashCode(packed[i] * 7);
        }
        return hash;
    }

    boolean sameAs(Members other) {
        return Arrays.equals(packed, 0, size, other.packed, 0, other.size);
    }
}
