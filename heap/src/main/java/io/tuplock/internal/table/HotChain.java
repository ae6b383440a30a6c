package io.tuplock.internal.table;

import io.tuplock.internal.page.LinePointer;
import io.tuplock.internal.page.Page;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.visibility.Visibility;

/** The two steps of walking a HOT chain. The page is locked, and {@code tuple} has wrapped it. */
final class HotChain {
    static final int END = 0;

    private HotChain() {}

    /** Moves {@code tuple} to the first version under a root, and returns its line; {@link #END} if it is no root. */
    static int firstLine(Page page, int root, HeapTuple tuple) {
        int pointer = page.linePointerOrUnused(root);
        boolean redirected = LinePointer.state(pointer) == LinePointer.REDIRECT;
        int line = redirected ? LinePointer.offset(pointer) : root;
        return moveTo(page, line, tuple) && tuple.isHeapOnly() == redirected ? line : END;
    }

    /** Moves {@code tuple} on to its successor, and returns that line or {@link #END}. */
    static int nextLine(Page page, HeapTuple tuple, Visibility visibility) {
        return tuple.isHotUpdated() ? nextLine(page, tuple, visibility.updater(tuple)) : END;
    }

    /** The line may have been freed and used again after an aborted update, so its xmin must be the updater. */
    static int nextLine(Page page, HeapTuple tuple, int updater) {
        if (!tuple.isHotUpdated()) {
            return END;
        }
        int line = Tid.line(tuple.ctid());
        return moveTo(page, line, tuple) && tuple.rawXmin() == updater ? line : END;
    }

    private static boolean moveTo(Page page, int line, HeapTuple tuple) {
        int pointer = page.linePointerOrUnused(line);
        if (LinePointer.isNormal(pointer)) {
            tuple.moveTo(line, pointer);
        }
        return LinePointer.isNormal(pointer);
    }
}
