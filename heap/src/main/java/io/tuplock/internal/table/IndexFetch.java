package io.tuplock.internal.table;

import io.tuplock.internal.index.Index;
import io.tuplock.internal.index.IndexTuple;
import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.DeadPrefixes;
import io.tuplock.internal.page.Page;
import io.tuplock.internal.page.Pin;
import io.tuplock.internal.page.Prefetcher;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.Infomask;
import io.tuplock.internal.visibility.DirtyVerdict;
import io.tuplock.internal.visibility.Visibility;
import io.tuplock.internal.xact.Snapshot;
import io.tuplock.internal.xact.Xid;
import org.jspecify.annotations.Nullable;

/** Goes from an index entry to the version that it stands for. Mirrors heapam_index_fetch_tuple. */
final class IndexFetch {
    enum Result {
        FOUND,
        NOT_VISIBLE,
        /** Nobody can see any version of the chain, so its index entry can go. */
        ALL_DEAD
    }

    /** A table of up to so many pages is taken to be in the processor's cache. */
    private static final int CACHED_PAGES = 256;

    final HeapTuple tuple = new HeapTuple();

    /** For a {@link #tuple} found without a snapshot, the transaction whose end decides whether it lives, or none. */
    int decider;

    private final HeapSession session;
    private final Pin pin;
    private final Prefetcher prefetcher = new Prefetcher();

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
            boolean cold = relation.peekPageCount() > CACHED_PAGES;
            if (cold) {
                prefetcher.prefetch(buffer, Tid.line(root));
            }
            pin.adopt(session.buffers().pin(buffer));
            session.pruner().pruneIfWorthwhile(relation, buffer);
            if (cold) {
                buffer.page().summary().noteRoot(Tid.line(root));
            }
        }
        tuple.wrapPage(relation.desc(), buffer);
        session.buffers().lockSharedUncounted(buffer);
        buffer.beforeWalk(session.proc());
        Result result = search(buffer.page(), Tid.line(root), snapshot);
        session.buffers().unlock(buffer);
        return result;
    }

    /** Mirrors heap_hot_search_buffer. The versions of a dead prefix are skipped, and charged all the same. */
    private Result search(Page page, int root, @Nullable Snapshot snapshot) {
        Visibility visibility = session.visibility();
        DeadPrefixes prefixes = page.summary().deadPrefixes();
        long prefix = snapshot == null ? DeadPrefixes.NONE : prefixes.of(root);
        int versions = DeadPrefixes.length(prefix);
        int newestXmax = DeadPrefixes.newestXmax(prefix);
        boolean allDead = true;
        int line;
        if (prefix == DeadPrefixes.NONE) {
            line = HotChain.firstLine(page, root, tuple);
            if (snapshot != null
                    && line != HotChain.END
                    && session.transaction().isMine(tuple.rawXmin())) {
                return searchOwn(page, root, line, snapshot);
            }
        } else {
            allDead = session.transaction().horizon().isRemovable(newestXmax);
            tuple.moveTo(DeadPrefixes.lastLine(prefix), page.linePointer(DeadPrefixes.lastLine(prefix)));
            line = HotChain.nextLine(page, tuple, visibility);
        }
        boolean inPrefix = snapshot != null;
        for (; line != HotChain.END; line = HotChain.nextLine(page, tuple, visibility)) {
            versions++;
            if (snapshot == null ? mayLive(visibility) : visibility.mvcc(tuple, snapshot)) {
                break;
            }
            allDead = allDead && visibility.isSurelyDead(tuple);
            inPrefix &= allDead && tuple.has(Infomask.XMAX_COMMITTED);
            if (inPrefix) {
                newestXmax = versions == 1 || Xid.precedes(newestXmax, tuple.rawXmax()) ? tuple.rawXmax() : newestXmax;
                prefixes.note(root, newestXmax, versions, line);
            }
        }
        session.proc().charge(Step.SCAN_VERSION, versions);
        if (line != HotChain.END) {
            return Result.FOUND;
        }
        return allDead ? Result.ALL_DEAD : Result.NOT_VISIBLE;
    }

    /**
     * Searches a chain that this transaction began. It resumes at the version that an earlier search ended at, if that
     * is old enough for the snapshot: all before it were replaced earlier still. So a row that is updated again and
     * again costs a step for each page, not each version. Those skipped are charged all the same.
     */
    private Result searchOwn(Page page, int root, int first, Snapshot snapshot) {
        Visibility visibility = session.visibility();
        DeadPrefixes prefixes = page.summary().ownPrefixes();
        long prefix = prefixes.of(root);
        int line = first;
        int versions = 0;
        if (prefix != DeadPrefixes.NONE && session.transaction().isMine(DeadPrefixes.newestXmax(prefix))) {
            int last = DeadPrefixes.lastLine(prefix);
            tuple.moveTo(last, page.linePointer(last));
            if (visibility.cmin(tuple) < snapshot.commandId()) {
                line = last;
                versions = DeadPrefixes.length(prefix);
            }
            tuple.moveTo(line, page.linePointer(line));
        }
        for (; line != HotChain.END; line = HotChain.nextLine(page, tuple, visibility)) {
            if (session.transaction().isMine(tuple.rawXmin())) {
                prefixes.note(root, tuple.rawXmin(), versions, line);
            }
            versions++;
            if (visibility.mvcc(tuple, snapshot)) {
                break;
            }
        }
        session.proc().charge(Step.SCAN_VERSION, versions);
        return line == HotChain.END ? Result.NOT_VISIBLE : Result.FOUND;
    }

    private boolean mayLive(Visibility visibility) {
        DirtyVerdict verdict = visibility.dirty(tuple);
        decider = visibility.decider(tuple, verdict);
        return verdict != DirtyVerdict.GONE;
    }

    /** Whether the version found has this key, which is in doubt only if its chain is older than the index. */
    boolean hasKey(Index index, IndexTuple key) {
        IndexTuple own = new IndexTuple();
        return index.key().form(tuple, own) && own.compareKey(key) == 0;
    }

    void release() {
        pin.release();
    }
}
