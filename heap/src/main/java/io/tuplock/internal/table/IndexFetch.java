package io.tuplock.internal.table;

import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.Pin;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.visibility.Visibility;
import io.tuplock.internal.xact.Snapshot;
import org.jspecify.annotations.Nullable;

/** Goes from an index entry to the version that it stands for. Mirrors heapam_index_fetch_tuple. */
final class IndexFetch {
    enum Result {
        FOUND,
        NOT_VISIBLE,
        /** Nobody can see any version of the chain, so its index entry can go. */
        ALL_DEAD
    }

    final HeapTuple tuple = new HeapTuple();

    private final HeapSession session;
    private final Pin pin;

    IndexFetch(HeapSession session) {
        this.session = session;
        this.pin = new Pin(session.buffers());
    }

    /**
     * Moves {@link #tuple} to the first version under {@code root} that the snapshot sees, or without one, that passes
     * the dirty check. The page stays pinned until {@link #release}.
     */
    Result fetch(Relation relation, long root, @Nullable Snapshot snapshot) {
        Buffer buffer = relation.buffer(Tid.block(root));
        if (pin.buffer() != buffer) {
            pin.release();
            pin.adopt(session.buffers().pin(buffer));
            session.pruner().pruneIfWorthwhile(relation, buffer);
        }
        Visibility visibility = session.visibility();
        tuple.wrapPage(relation.desc(), buffer);
        session.buffers().lockSharedUncounted(buffer);
        Result result = Result.ALL_DEAD;
        int versions = 0;
        int line = HotChain.firstLine(buffer.page(), Tid.line(root), tuple);
        for (; line != HotChain.END; line = HotChain.nextLine(buffer.page(), tuple, visibility)) {
            versions++;
            if (snapshot == null ? visibility.dirty(tuple) : visibility.mvcc(tuple, snapshot)) {
                result = Result.FOUND;
                break;
            }
            if (result == Result.ALL_DEAD && !visibility.isSurelyDead(tuple)) {
                result = Result.NOT_VISIBLE;
            }
        }
        session.proc().charge(Step.SCAN_VERSION, versions);
        session.buffers().unlock(buffer);
        return result;
    }

    void release() {
        pin.release();
    }
}
