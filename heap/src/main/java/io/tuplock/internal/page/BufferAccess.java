package io.tuplock.internal.page;

import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.stats.Tally;
import io.tuplock.model.Counter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One backend's pins and page locks. It remembers them all, like a resource owner, so that an error thrown from any
 * depth is cleaned up by one call of {@link #releaseAll}.
 */
public final class BufferAccess {
    // What is held on a pinned page. These are no enum because storing a reference costs a GC barrier.
    private static final byte NONE = 0;
    private static final byte SHARED = 1;
    private static final byte EXCLUSIVE = 2;

    /** The pins of a portal that waits for its next Execute. */
    public record Suspended(List<Buffer> buffers, Map<Buffer, Integer> references, int epoch) {}

    private final Proc proc;
    private final Tally tally;

    // Parallel arrays, one entry per pinned page. A backend seldom pins more than three.
    private Buffer[] buffers = new Buffer[4];
    private int[] references = new int[4];
    private byte[] locks = new byte[4];
    private int count;
    private int epoch;
    private int epochs;

    public BufferAccess(Proc proc, Tally tally) {
        this.proc = proc;
        this.tally = tally;
    }

    /** Mirrors ReadBuffer. */
    public Buffer pin(Buffer buffer) {
        proc.charge(Step.PIN);
        buffer.contentLock.beforeLookup(proc);
        addPin(buffer);
        return buffer;
    }

    /** Pins a page that needs no looking up, like IncrBufferRefCount. */
    public void addPin(Buffer buffer) {
        int entry = find(buffer);
        if (entry >= 0) {
            references[entry]++;
            return;
        }
        if (count == buffers.length) {
            buffers = Arrays.copyOf(buffers, 2 * count);
            references = Arrays.copyOf(references, 2 * count);
            locks = Arrays.copyOf(locks, 2 * count);
        }
        buffer.pinners.addPinners(proc, 1);
        buffers[count] = buffer;
        references[count] = 1;
        locks[count++] = NONE;
    }

    public void unpin(Buffer buffer) {
        int entry = find(buffer);
        if (--references[entry] == 0) {
            assert locks[entry] == NONE : "unpinning a locked page";
            if (entry != --count) {
                buffers[entry] = buffers[count];
                references[entry] = references[count];
                locks[entry] = locks[count];
            }
            buffer.pinners.addPinners(proc, -1);
        }
    }

    /** Takes a page lock of the update path, which the counters include. */
    public void lockExclusive(Buffer buffer) {
        lockExclusiveUncounted(buffer);
        countExclusive(buffer);
    }

    /** Mirrors ConditionalLockBuffer. Only a success is counted. */
    public boolean tryLockExclusive(Buffer buffer) {
        int entry = findUnlocked(buffer);
        if (!buffer.contentLock.tryAcquireExclusive(proc)) {
            return false;
        }
        locks[entry] = EXCLUSIVE;
        countExclusive(buffer);
        return true;
    }

    /** Counts a lock that was taken uncounted, and has turned out to be of the update path. */
    public void countExclusive(Buffer buffer) {
        tally.count(Counter.BUFFER_LOCK_EXCLUSIVE, buffer.tableId(), Tid.of(buffer.block(), 0));
    }

    public void lockShared(Buffer buffer) {
        lockSharedUncounted(buffer);
        tally.count(Counter.BUFFER_LOCK_SHARED, buffer.tableId(), Tid.of(buffer.block(), 0));
    }

    /** Takes a page lock for a scan, an insert or vacuum, which the counters leave out. */
    public void lockExclusiveUncounted(Buffer buffer) {
        int entry = findUnlocked(buffer);
        buffer.contentLock.acquireExclusive(proc);
        locks[entry] = EXCLUSIVE;
    }

    public void lockSharedUncounted(Buffer buffer) {
        int entry = findUnlocked(buffer);
        buffer.contentLock.acquireShared(proc);
        locks[entry] = SHARED;
    }

    /** Takes a page lock for a scan whose snapshot fixes what it will find. The counters leave it out. */
    public void lockSharedToScan(Buffer buffer) {
        int entry = findUnlocked(buffer);
        buffer.contentLock.acquireSharedToScan(proc);
        locks[entry] = SHARED;
    }

    /** Mirrors ConditionalLockBufferForCleanup: succeeds if the lock is free and ours is the one and only pin. */
    public boolean tryLockForCleanup(Buffer buffer) {
        int entry = findUnlocked(buffer);
        if (references[entry] != 1 || !buffer.contentLock.tryAcquireForCleanup(proc)) {
            return false;
        }
        locks[entry] = EXCLUSIVE;
        if (buffer.pinners.pinners(proc) == 1) {
            return true;
        }
        unlock(buffer);
        return false;
    }

    public void unlock(Buffer buffer) {
        int entry = find(buffer);
        byte held = locks[entry];
        assert held != NONE : "page is not locked";
        locks[entry] = NONE;
        if (held == EXCLUSIVE) {
            buffer.contentLock.releaseExclusive(proc);
        } else {
            buffer.contentLock.releaseShared(proc);
        }
    }

    public void unlockAndUnpin(Buffer buffer) {
        unlock(buffer);
        unpin(buffer);
    }

    public boolean isLockedExclusively(Buffer buffer) {
        int entry = find(buffer);
        return entry >= 0 && locks[entry] == EXCLUSIVE;
    }

    public boolean holdsAnyLock() {
        for (int entry = 0; entry < count; entry++) {
            if (locks[entry] != NONE) {
                return true;
            }
        }
        return false;
    }

    public int pinnedPages() {
        return count;
    }

    /** Changes at each {@link #releaseAll}. Whoever kept a pin from an earlier epoch no longer has it. */
    public int epoch() {
        return epoch;
    }

    public void releaseAll() {
        while (count > 0) {
            Buffer buffer = buffers[count - 1];
            if (locks[count - 1] != NONE) {
                unlock(buffer);
            }
            references[count - 1] = 1;
            unpin(buffer);
        }
        epoch = ++epochs;
    }

    /** Sets the pins aside, where neither the end of a statement nor an error finds them. No page may be locked. */
    public Suspended suspend() {
        assert !holdsAnyLock() : "suspending with a page locked";
        Suspended pins = new Suspended(List.of(Arrays.copyOf(buffers, count)), pins(), epoch);
        count = 0;
        epoch = ++epochs;
        return pins;
    }

    /** Takes back what was set aside. Nothing else may be pinned. */
    public void resume(Suspended pins) {
        assert count == 0 : "resuming with a page pinned";
        for (Buffer buffer : pins.buffers) {
            buffers[count] = buffer;
            references[count] = pins.references.getOrDefault(buffer, 0);
            locks[count++] = NONE;
        }
        epoch = pins.epoch;
    }

    public void drop(Suspended pins) {
        pins.buffers.forEach(buffer -> buffer.pinners.addPinners(proc, -1));
    }

    /** The pins that are held now, each with its count. No page may be locked. */
    public Map<Buffer, Integer> pins() {
        Map<Buffer, Integer> pins = new HashMap<>();
        for (int entry = 0; entry < count; entry++) {
            pins.put(buffers[entry], references[entry]);
        }
        return pins;
    }

    /**
     * Lets go of every lock, and of the pins that were taken since {@link #pins}. The epoch stays, for the sake of the
     * earlier ones, so whatever took the later ones must never be used again.
     */
    public void releaseAllBut(Map<Buffer, Integer> kept) {
        for (int entry = count - 1; entry >= 0; entry--) {
            Buffer buffer = buffers[entry];
            if (locks[entry] != NONE) {
                unlock(buffer);
            }
            references[entry] = kept.getOrDefault(buffer, 0) + 1;
            unpin(buffer);
        }
    }

    private int findUnlocked(Buffer buffer) {
        int entry = find(buffer);
        assert entry >= 0 && locks[entry] == NONE : "page is not pinned, or is locked already";
        return entry;
    }

    private int find(Buffer buffer) {
        int entry = count - 1;
        while (entry >= 0 && buffers[entry] != buffer) {
            entry--;
        }
        return entry;
    }
}
