package io.tuplock.internal.table;

import static io.tuplock.internal.table.FreeSpaceMap.NO_BLOCK;

import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.BufferAccess;
import io.tuplock.internal.page.Page;
import io.tuplock.internal.runtime.Proc;
import org.agrona.collections.Int2IntHashMap;
import org.jspecify.annotations.Nullable;

/** Finds a page with room for a new version. Mirrors RelationGetBufferForTuple. */
public final class PageChooser {
    /** In place of a block to try first: a page that is added for the purpose. */
    public static final int NEW_PAGE = NO_BLOCK;

    /** In place of a block to try first: whichever PostgreSQL would try. */
    public static final int SEARCH = -2;

    /** A page with only some unused line pointers on it is as good as a new one, whatever the fillfactor asks. */
    private static final int NEARLY_EMPTY = Page.MAX_TUPLE_SIZE - Page.MAX_LINES / 8 * Page.LINE_POINTER_SIZE;

    private final Proc proc;
    private final BufferAccess buffers;
    /** The page that this backend last used in each table. */
    private final Int2IntHashMap targets = new Int2IntHashMap(NO_BLOCK);

    PageChooser(Proc proc, BufferAccess buffers) {
        this.proc = proc;
        this.buffers = buffers;
    }

    /**
     * Entry: no page is locked, and {@code oldPage}, given by an update, is pinned. Return: the chosen page has a new
     * pin, and both pages are locked exclusively. They may be the same page, which is then locked once.
     */
    public Buffer lockPageWithRoom(Relation relation, int tupleLength, @Nullable Buffer oldPage, int first) {
        assert !buffers.holdsAnyLock() : "choosing a page with one locked could deadlock";
        assert tupleLength <= Page.MAX_TUPLE_SIZE : "no page will ever hold " + tupleLength + " bytes";
        int length = Page.maxAlign(tupleLength);
        int wanted = Math.max(length, Math.min(length + relation.reservedBytes(), NEARLY_EMPTY));
        int block = first == SEARCH ? firstCandidate(relation, wanted) : first;
        while (true) {
            boolean isNew = block == NO_BLOCK;
            Buffer buffer = isNew ? lockNewPage(relation, oldPage) : lockPage(relation, block, oldPage);
            int free = buffer.page().freeSpace();
            if (free >= (isNew ? length : wanted)) {
                assert buffers.isLockedExclusively(buffer) && (oldPage == null || buffers.isLockedExclusively(oldPage));
                targets.put(relation.id(), buffer.block());
                return buffer;
            }
            if (oldPage != null && oldPage != buffer) {
                buffers.unlock(oldPage);
            }
            buffers.unlockAndUnpin(buffer);
            block = relation.freeSpaceMap.recordAndSearch(proc, buffer.block(), free, wanted);
        }
    }

    private int firstCandidate(Relation relation, int wanted) {
        int block = targets.get(relation.id());
        if (block == NO_BLOCK || block >= relation.peekPageCount()) {
            block = relation.freeSpaceMap.search(proc, wanted);
        }
        return block == NO_BLOCK ? relation.pageCount(proc) - 1 : block;
    }

    private Buffer lockPage(Relation relation, int block, @Nullable Buffer oldPage) {
        Buffer buffer = buffers.pin(relation.buffer(block));
        lockInBlockOrder(buffer, oldPage);
        return buffer;
    }

    /** The old page comes earlier in the lock order, so it may only be tried for while the new one is held. */
    private Buffer lockNewPage(Relation relation, @Nullable Buffer oldPage) {
        Buffer buffer = relation.extend(proc, buffers);
        if (oldPage == null) {
            return buffer;
        }
        if (buffers.tryLockExclusive(oldPage)) {
            buffers.countExclusive(buffer);
        } else {
            buffers.unlock(buffer);
            lockInBlockOrder(buffer, oldPage);
        }
        return buffer;
    }

    private void lockInBlockOrder(Buffer buffer, @Nullable Buffer oldPage) {
        if (oldPage == null) {
            buffers.lockExclusiveUncounted(buffer);
        } else if (oldPage == buffer) {
            buffers.lockExclusive(buffer);
        } else {
            boolean oldFirst = oldPage.block() < buffer.block();
            buffers.lockExclusive(oldFirst ? oldPage : buffer);
            buffers.lockExclusive(oldFirst ? buffer : oldPage);
        }
    }
}
