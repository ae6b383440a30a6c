package io.tuplock.internal.sql.undo;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import org.agrona.collections.IntArrayList;

/** What one transaction has done of some kind, oldest first, each entry owned by a nesting level. */
public final class TransactionLog<T> {
    private final List<T> entries = new ArrayList<>();
    private final IntArrayList levels = new IntArrayList();
    private final IntSupplier currentLevel;

    public TransactionLog(IntSupplier currentLevel) {
        this.currentLevel = currentLevel;
    }

    public void add(T entry) {
        entries.add(entry);
        levels.addInt(currentLevel.getAsInt());
    }

    public List<T> entries() {
        return entries;
    }

    public boolean isEmpty() {
        return entries.isEmpty();
    }

    /**
     * A level has ended, and all deeper ones. On abort their entries are undone, newest first; when a subtransaction
     * commits they pass to its parent; when the top commits they are forgotten.
     */
    public void ended(int level, boolean committed, Consumer<T> undo) {
        for (int i = entries.size() - 1; i >= 0 && levels.getInt(i) >= level; i--) {
            if (committed && level > 0) {
                levels.setInt(i, level - 1);
                continue;
            }
            levels.removeAt(i);
            T entry = entries.remove(i);
            if (!committed) {
                undo.accept(entry);
            }
        }
    }
}
