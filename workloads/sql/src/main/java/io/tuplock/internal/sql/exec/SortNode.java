package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** ORDER BY. It keeps copies of its input's rows, and puts each back for the target list to read. Ties keep their order. */
public final class SortNode implements RowSource {
    public record Key(Expr value, boolean descending, boolean nullsFirst) {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Entry(@Nullable Object[] keys, FromRow.Saved[] rows) {}

    private static final int MIN_BATCH = 1024;

    private final RowSource source;
    private final List<FromRow> rows;
    private final List<Key> keys;
    private final FromRow keyRow;
    private long wanted = HeldRows.MAX;

    /** While a row is handed on, {@code keyRow} holds its keys. */
    public SortNode(RowSource source, List<FromRow> rows, List<Key> keys, FromRow keyRow) {
        this.source = source;
        this.rows = rows;
        this.keys = keys;
        this.keyRow = keyRow;
    }

    /** Promises that no more than the first rows will be read. */
    void keepOnly(long count) {
        wanted = count;
    }

    @Override
    public boolean run(BooleanSupplier next) {
        List<Entry> entries = new ArrayList<>();
        source.run(() -> {
            entries.add(save());
            if (entries.size() >= 2 * wanted + MIN_BATCH) {
                entries.sort(this::compare);
                entries.subList((int) wanted, entries.size()).clear();
            }
            HeldRows.check(entries.size());
            return true;
        });
        entries.sort(this::compare);
        for (Entry entry : entries) {
            keyRow.set(entry.keys);
            for (int i = 0; i < entry.rows.length; i++) {
                rows.get(i).restore(entry.rows[i]);
            }
            if (!next.getAsBoolean()) {
                return false;
            }
        }
        return true;
    }

    private Entry save() {
        Entry entry = new Entry(new Object[keys.size()], new FromRow.Saved[rows.size()]);
        Arrays.setAll(entry.keys, i -> keys.get(i).value.value());
        Arrays.setAll(entry.rows, i -> rows.get(i).save());
        return entry;
    }

    private int compare(Entry first, Entry second) {
        for (int i = 0; i < first.keys.length; i++) {
            Key key = keys.get(i);
            Object a = first.keys[i];
            Object b = second.keys[i];
            int order = Values.compareNullsLast(key.value.type(), a, b);
            if (order != 0) {
                boolean reversed = (a == null || b == null) ? key.nullsFirst : key.descending;
                return reversed ? -order : order;
            }
        }
        return 0;
    }
}
