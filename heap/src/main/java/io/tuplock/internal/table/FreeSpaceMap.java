package io.tuplock.internal.table;

import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.Proc;
import java.util.ArrayList;
import java.util.List;

/**
 * Roughly how much room each page had when someone last said so. Pruning does not say. Mirrors freespace.c.
 *
 * <p>The map is a tree, and a note reaches only its leaf. The level above hears of it at a vacuum or a bulk extension.
 * Until then the room is found by those who have just tried a page of that leaf, and not by a search from the top.
 */
final class FreeSpaceMap {
    static final int NO_BLOCK = -1;
    /** SlotsPerFSMPage. */
    static final int BLOCKS_PER_LEAF = 4069;

    private static final int UNIT_BYTES = 32;

    private final Latch latch;
    private final List<Leaf> leaves = new ArrayList<>();
    /** Where a search from the top begins. */
    private int nextLeaf;

    FreeSpaceMap(Latch latch) {
        this.latch = latch;
    }

    /** Mirrors RecordPageWithFreeSpace. */
    void record(Proc proc, int block, int freeBytes) {
        latch.acquireExclusive(proc);
        leafOf(block).set(block, freeBytes / UNIT_BYTES);
        latch.releaseExclusive(proc);
    }

    /** A page that should have this much room, or {@link #NO_BLOCK}. Mirrors GetPageWithFreeSpace. */
    int search(Proc proc, int neededBytes) {
        latch.acquireExclusive(proc);
        int block = searchFromTop(unitsFor(neededBytes));
        latch.releaseExclusive(proc);
        return block;
    }

    /** Notes a page that was too full, and looks near it first. Mirrors RecordAndGetPageWithFreeSpace. */
    int recordAndSearch(Proc proc, int fullBlock, int freeBytes, int neededBytes) {
        latch.acquireExclusive(proc);
        Leaf leaf = leafOf(fullBlock);
        leaf.set(fullBlock, freeBytes / UNIT_BYTES);
        int block = leaf.search(unitsFor(neededBytes));
        if (block == NO_BLOCK) {
            block = searchFromTop(unitsFor(neededBytes));
        }
        latch.releaseExclusive(proc);
        return block;
    }

    /**
     * Tells the top of the leaves of the blocks from {@code first} to before {@code end}, and starts searching from the
     * front again. Mirrors FreeSpaceMapVacuumRange.
     */
    void propagate(Proc proc, int first, int end) {
        latch.acquireExclusive(proc);
        for (int n = first / BLOCKS_PER_LEAF; n < leaves.size() && leaves.get(n).firstBlock < end; n++) {
            leaves.get(n).propagate();
        }
        nextLeaf = 0;
        latch.releaseExclusive(proc);
    }

    /** Forgets the pages from {@code pageCount} on. */
    void truncate(Proc proc, int pageCount) {
        latch.acquireExclusive(proc);
        for (int n = pageCount / BLOCKS_PER_LEAF; n < leaves.size(); n++) {
            leaves.get(n).truncate(pageCount);
        }
        nextLeaf = 0;
        latch.releaseExclusive(proc);
    }

    private static int unitsFor(int neededBytes) {
        return (neededBytes + UNIT_BYTES - 1) / UNIT_BYTES;
    }

    private Leaf leafOf(int block) {
        while (leaves.size() <= block / BLOCKS_PER_LEAF) {
            leaves.add(new Leaf(leaves.size() * BLOCKS_PER_LEAF));
        }
        return leaves.get(block / BLOCKS_PER_LEAF);
    }

    private int searchFromTop(int neededUnits) {
        for (int tried = 0, first = nextLeaf; tried < leaves.size(); tried++) {
            int n = (first + tried) % leaves.size();
            Leaf leaf = leaves.get(n);
            if (leaf.advertised >= neededUnits) {
                nextLeaf = n;
                int block = leaf.search(neededUnits);
                if (block != NO_BLOCK) {
                    return block;
                }
                leaf.advertised = leaf.most();
            }
        }
        return NO_BLOCK;
    }

    private static final class Leaf {
        final int firstBlock;
        /** The most room that the level above believes a page here to have. */
        int advertised;

        private final byte[] units = new byte[BLOCKS_PER_LEAF];
        private int slots;
        /** Searches go round, so that backends that ask at the same time get different pages. */
        private int nextSlot;
        /** No page has more, which spares a bulk load from searching every full page for each new one. */
        private int upperBound;

        Leaf(int firstBlock) {
            this.firstBlock = firstBlock;
        }

        void set(int block, int freeUnits) {
            assert freeUnits >>> Byte.SIZE == 0 : freeUnits + " units do not fit a byte";
            slots = Math.max(slots, block - firstBlock + 1);
            units[block - firstBlock] = (byte) freeUnits;
            upperBound = Math.max(upperBound, freeUnits);
        }

        int search(int neededUnits) {
            if (neededUnits > upperBound) {
                return NO_BLOCK;
            }
            for (int tried = 0; tried < slots; tried++) {
                int slot = (nextSlot + tried) % slots;
                if (Byte.toUnsignedInt(units[slot]) >= neededUnits) {
                    nextSlot = slot + 1;
                    return firstBlock + slot;
                }
            }
            upperBound = neededUnits - 1;
            return NO_BLOCK;
        }

        int most() {
            int most = 0;
            for (int slot = 0; slot < slots; slot++) {
                most = Math.max(most, Byte.toUnsignedInt(units[slot]));
            }
            return most;
        }

        void propagate() {
            advertised = most();
            nextSlot = 0;
        }

        void truncate(int pageCount) {
            while (slots > 0 && firstBlock + slots > pageCount) {
                units[--slots] = 0;
            }
            propagate();
        }
    }
}
