package io.tuplock.internal.page;

import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * For each HOT chain of a page, the versions at its front that nobody can see. A page with few rows is pruned only
 * when it is full, so its chains grow long, and every lookup would walk them again.
 *
 * <p>A prefix is a long: the newest xmax in it, above its length, above the line of its last version. Any prefix once
 * noted holds until the page is pruned, so readers under a shared lock may overwrite each other's.
 */
public final class DeadPrefixes {
    public static final long NONE = 0;

    /** Most pages never have a chain this long, and so are spared the table. */
    private static final int WORTH_A_TABLE = 4;

    private volatile @Nullable AtomicLongArray byRoot;
    private boolean anyNoted;

    DeadPrefixes() {}

    public static int newestXmax(long prefix) {
        return (int) (prefix >>> 32);
    }

    public static int length(long prefix) {
        return (char) (prefix >>> 16);
    }

    public static int lastLine(long prefix) {
        return (char) prefix;
    }

    public long of(int root) {
        AtomicLongArray table = byRoot;
        return table == null ? NONE : table.getOpaque(root);
    }

    public void note(int root, int newestXmax, int length, int lastLine) {
        AtomicLongArray table = byRoot;
        if (table == null) {
            if (length < WORTH_A_TABLE) {
                return;
            }
            table = new AtomicLongArray(Page.MAX_LINES + 1);
            byRoot = table;
        }
        table.setOpaque(root, (long) newestXmax << 32 | length << 16 | lastLine);
        if (!anyNoted) {
            anyNoted = true;
        }
    }

    /** Needs the exclusive page lock. */
    void clear() {
        AtomicLongArray table = anyNoted ? byRoot : null;
        for (int root = 1; table != null && root <= Page.MAX_LINES; root++) {
            table.setPlain(root, NONE);
        }
        anyNoted = false;
    }
}
