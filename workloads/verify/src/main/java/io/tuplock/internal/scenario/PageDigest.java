package io.tuplock.internal.scenario;

import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.explore.PageWatch;
import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.Page;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.Infomask;

/** Sums up a heap page's line pointers and headers. A version's columns never change. */
final class PageDigest implements PageWatch {
    private static final int HINT_BITS = Infomask.XMIN_FROZEN | Infomask.XMAX_COMMITTED | Infomask.XMAX_INVALID;
    private static final long MIX = 0x9E3779B97F4A7C15L;

    private final Relation relation;
    private final int block;
    private final HeapTuple tuple = new HeapTuple();

    PageDigest(Engine engine, long latchId) {
        relation = engine.relation((int) (latchId >>> 32)).orElseThrow();
        block = (int) latchId;
    }

    @Override
    public long digest(boolean withHintBits) {
        if (block >= relation.peekPageCount()) {
            return 0; // It is being added.
        }
        Buffer buffer = relation.buffer(block);
        Page page = buffer.page();
        long sum = (page.hasFlag(Page.ALL_VISIBLE) ? 1L : 0) + (page.hasFlag(Page.PAGE_FULL) ? 2 : 0);
        for (int line = page.lineCount(); line >= 1; line--) {
            sum = sum * MIX + page.linePointer(line);
            if (tuple.wrap(relation.desc(), buffer, line)) {
                sum = sum * MIX + (withHintBits ? tuple.bits() : tuple.bits() & ~HINT_BITS);
                sum = ((sum * MIX + tuple.rawXmin()) * MIX + tuple.rawXmax()) * MIX + tuple.ctid();
            }
        }
        return sum;
    }
}
