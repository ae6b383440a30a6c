package io.tuplock.internal.table;

import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.Page;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.xact.Horizon;
import io.tuplock.internal.xact.Xid;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What one backend can learn of the pinned page that it may prune: first without a lock, then under the cleanup lock. */
public final class PruneVisit {
    private static final int MIN_FREE_BYTES = Page.SIZE / 10;

    private final Proc proc;
    private final Horizon horizon;
    private @Nullable Relation relation;
    private @Nullable Buffer buffer;
    private int pruneXid;
    private boolean locked;

    PruneVisit(Proc proc, Horizon horizon) {
        this.proc = proc;
        this.horizon = horizon;
    }

    /** Returns false if nothing on the page has been updated or deleted since it was last pruned. */
    boolean begin(Relation table, Buffer visited) {
        visited.beforeUnlockedLook(proc);
        pruneXid = visited.page().pruneXid();
        if (pruneXid == Xid.NONE) {
            return false;
        }
        relation = table;
        buffer = visited;
        locked = false;
        return true;
    }

    void noteLocked() {
        locked = true;
    }

    public Relation relation() {
        return Objects.requireNonNull(relation);
    }

    public Buffer buffer() {
        return Objects.requireNonNull(buffer);
    }

    /** It goes by the pd_prune_xid of the first look. What that stood for cannot be pruned while the page is pinned. */
    public boolean hasDeadVersions() {
        return horizon.isRemovable(pruneXid);
    }

    public boolean isShortOfRoom() {
        Page page = look();
        return page.hasFlag(Page.PAGE_FULL)
                || page.freeSpace() < Math.max(MIN_FREE_BYTES, relation().reservedBytes());
    }

    public int freeSpace() {
        return look().freeSpace();
    }

    /** PostgreSQL's rule. */
    public boolean isWorthPruning() {
        return hasDeadVersions() && isShortOfRoom();
    }

    private Page look() {
        if (!locked) {
            buffer().beforeUnlockedLook(proc);
        }
        return buffer().page();
    }
}
