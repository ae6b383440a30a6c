package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.expr.FromRow;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All the rows that one source moves. */
public final class FromRows {
    private final FromRow[] rows;

    public FromRows(List<FromRow> rows) {
        this.rows = rows.toArray(new FromRow[0]);
    }

    boolean contains(FromRow row) {
        return Arrays.asList(rows).contains(row);
    }

    int size() {
        return rows.length;
    }

    HeldRow hold(@Nullable Object[] keys) {
        FromRow.Saved[] saved = new FromRow.Saved[rows.length];
        Arrays.setAll(saved, i -> rows[i].save());
        return new HeldRow(keys, saved);
    }

    /** See {@link FromRow#borrow}. */
    FromRow.Saved[] borrow() {
        FromRow.Saved[] saved = new FromRow.Saved[rows.length];
        Arrays.setAll(saved, i -> rows[i].borrow());
        return saved;
    }

    void restore(FromRow.Saved[] saved) {
        for (int i = 0; i < saved.length; i++) {
            rows[i].restore(saved[i]);
        }
    }

    void setNull() {
        for (FromRow row : rows) {
            row.setNull();
        }
    }

    /** Whether an outer join found no match among them. */
    public boolean areNull() {
        for (FromRow row : rows) {
            if (!row.isNull()) {
                return false;
            }
        }
        return true;
    }
}
