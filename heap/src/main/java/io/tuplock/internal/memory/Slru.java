package io.tuplock.internal.memory;

import io.tuplock.internal.runtime.Proc;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Fixed-size entries for a moving window of 32-bit ids, which wraps around. It plays the part of PostgreSQL's SLRU
 * files, without the disk.
 *
 * <p>The owner serializes {@link #extendTo} and {@link #truncateBefore}. Entries inside the window are read without a
 * latch: whoever knows an id learnt it after its page was added.
 */
public final class Slru {
    private final OffHeap memory;
    private final int entryBytes;
    private final int idsPerPage;
    private final int pageShift;

    /** Indexed by page number modulo its length, a power of two. */
    private volatile UnsafeBuffer[] ring = new UnsafeBuffer[2];

    private int firstId;
    private int pages;

    public Slru(OffHeap memory, int entryBytes, int firstId) {
        this.memory = memory;
        this.entryBytes = entryBytes;
        this.idsPerPage = OffHeap.PAGE_BYTES / entryBytes;
        this.pageShift = Integer.numberOfTrailingZeros(idsPerPage);
        this.firstId = firstId & -idsPerPage;
    }

    public UnsafeBuffer pageOf(int id) {
        UnsafeBuffer[] current = ring;
        return current[slotOf(id, current)];
    }

    public int offsetOf(int id) {
        return (id & (idsPerPage - 1)) * entryBytes;
    }

    /** Makes sure that the id has an entry, zero at first. */
    public void extendTo(Proc proc, int id) {
        while ((id - firstId) >>> pageShift >= pages) {
            UnsafeBuffer[] target = pages < ring.length ? ring : doubledRing();
            target[slotOf(firstId + pages * idsPerPage, target)] = memory.allocatePage(proc);
            ring = target;
            pages++;
        }
    }

    /** Recycles the pages that hold only earlier ids. */
    public void truncateBefore(Proc proc, int id) {
        while (pages > 0 && id - firstId >= idsPerPage) {
            memory.recyclePage(proc, pageOf(firstId));
            firstId += idsPerPage;
            pages--;
        }
    }

    private UnsafeBuffer[] doubledRing() {
        UnsafeBuffer[] larger = new UnsafeBuffer[2 * ring.length];
        for (int page = 0; page < pages; page++) {
            int id = firstId + page * idsPerPage;
            larger[slotOf(id, larger)] = pageOf(id);
        }
        return larger;
    }

    private int slotOf(int id, UnsafeBuffer[] in) {
        return (id >>> pageShift) & (in.length - 1);
    }
}
