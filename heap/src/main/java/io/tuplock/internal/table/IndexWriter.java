package io.tuplock.internal.table;

import io.tuplock.internal.index.Index;
import io.tuplock.internal.index.IndexEditor;
import io.tuplock.internal.index.IndexEditor.Twin;
import io.tuplock.internal.index.IndexTuple;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.tuple.HeapTuple;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Adds index entries, and for a unique index looks for a rival first. It never waits for a transaction itself. */
public final class IndexWriter {
    private final HeapSession session;
    private final IndexFetch heap;
    private final IndexEditor editor;
    private final IndexEditor.UniqueCheck uniqueCheck = this::judge;
    private final IndexTuple entry = new IndexTuple();

    private @Nullable Relation relation;
    private @Nullable Index index;
    private long rivalTid;
    private int rivalXmin;
    private int rivalXid;

    public IndexWriter(HeapSession session) {
        this.session = session;
        this.heap = new IndexFetch(session);
        this.editor = new IndexEditor(session.proc());
    }

    /** Adds the entry of a stored version, or returns false having added nothing if it has a rival. */
    public boolean insert(Relation relation, Index index, HeapTuple tuple) {
        return !index.key().form(tuple, entry) || visit(relation, index, tuple.tid(), false, index.isUnique());
    }

    /** Whether another version with this row's key is live or may become so. The row need not be stored. */
    public boolean hasRival(Relation relation, Index index, HeapTuple tuple) {
        return index.key().form(tuple, entry) && !entry.hasNull() && !visit(relation, index, Tid.NONE, false, true);
    }

    public long rivalTid() {
        return rivalTid;
    }

    public int rivalXmin() {
        return rivalXmin;
    }

    /** The running transaction whose end decides whether the rival lives, or none if it surely does. */
    public int rivalXid() {
        return rivalXid;
    }

    /** Adds an entry for a chain that is older than the index. Returns false if a rival was sought and found. */
    boolean insertBuilt(Relation relation, Index index, IndexTuple built, long root, boolean mixed, boolean unique) {
        entry.set(built);
        return visit(relation, index, root, mixed, unique);
    }

    private boolean visit(Relation relation, Index index, long root, boolean mixedChain, boolean checkUnique) {
        this.relation = relation;
        this.index = index;
        session.proc().charge(root == Tid.NONE ? Step.INDEX_LOOKUP : Step.INDEX_INSERT);
        boolean unrivalled = editor.insert(
                index, entry.pointAt(root), mixedChain, checkUnique && !entry.hasNull() ? uniqueCheck : null);
        heap.release();
        if (unrivalled && root != Tid.NONE) {
            session.logChange(relation);
        }
        return unrivalled;
    }

    private Twin judge(long root, boolean mixedChain) {
        IndexFetch.Result result = heap.fetch(Objects.requireNonNull(relation), root, null);
        if (result != IndexFetch.Result.FOUND) {
            return result == IndexFetch.Result.ALL_DEAD ? Twin.DEAD : Twin.HARMLESS;
        }
        rivalTid = heap.tuple.tid();
        rivalXmin = heap.tuple.rawXmin();
        rivalXid = heap.decider;
        return !mixedChain || heap.hasKey(Objects.requireNonNull(index), entry) ? Twin.RIVAL : Twin.HARMLESS;
    }
}
