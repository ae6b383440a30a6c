package io.tuplock.internal.table;

import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.Proc;
import java.util.Arrays;

/** Roughly how much room each page had when someone last said so. Pruning does not say. */
final class FreeSpaceMap {
    static final int NO_BLOCK = -1;

    private static final int UNIT_BYTES = 32;

    private final Latch latch;
    private byte[] units = new byte[8];
    private int blocks;
    /** Searches go round, so that backends that ask at the same time get different pages. */
    private int nextBlock;
    /** No page has more, which spares a bulk load from searching every full page for each new one. */
    private int upperBound;

    FreeSpaceMap(Latch latch) {
        this.latch = latch;
    }

    void record(Proc proc, int block, int freeBytes) {
        latch.acquireExclusive(proc);
        if (block >= units.length) {
            units = Arrays.copyOf(units, 2 * block);
        }
        blocks = Math.max(blocks, block + 1);
        units[block] = (byte) (freeBytes / UNIT_BYTES);
        upperBound = Math.max(upperBound, freeBytes / UNIT_BYTES);
        latch.releaseExclusive(proc);
    }

    /** A page that should have this much room, or {@link #NO_BLOCK}. */
    int search(Proc proc, int neededBytes) {
        latch.acquireExclusive(proc);
        int block = search((neededBytes + UNIT_BYTES - 1) / UNIT_BYTES);
        latch.releaseExclusive(proc);
        return block;
    }

    /** Forgets the pages from {@code pageCount} on, and starts searching from the front again, as after a vacuum. */
    void rewind(Proc proc, int pageCount) {
        latch.acquireExclusive(proc);
        if (pageCount < blocks) {
            Arrays.fill(units, pageCount, blocks, (byte) 0);
            blocks = pageCount;
        }
        nextBlock = 0;
        latch.releaseExclusive(proc);
    }

    private int search(int neededUnits) {
        if (neededUnits > upperBound) {
            return NO_BLOCK;
        }
        for (int tried = 0; tried < blocks; tried++) {
            int block = (nextBlock + tried) % blocks;
            if (Byte.toUnsignedInt(units[block]) >= neededUnits) {
                nextBlock = block + 1;
                return block;
            }
        }
        upperBound = neededUnits - 1;
        return NO_BLOCK;
    }
}
