package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A copy of the rows that a source was at, and the keys by which it is sorted, grouped or joined. */
final class HeldRow {
    static final @Nullable Object[] NO_KEYS = {};

    final @Nullable Object[] keys;
    final FromRow.Saved[] rows;

    /** Whether a join has found it a match. */
    boolean matched;

    HeldRow(@Nullable Object[] keys, FromRow.Saved[] rows) {
        this.keys = keys;
        this.rows = rows;
    }

    static @Nullable Object[] evaluate(List<Expr> keys) {
        @Nullable Object[] values = new Object[keys.size()];
        Expr.evaluate(keys, values);
        return values;
    }

    /** Throws if there is no room for it as one of so many. */
    void checkRoom(int count) {
        HeldRows.check(count, keys);
        for (FromRow.Saved row : rows) {
            HeldRows.checkIfLarge(row.values());
        }
    }
}
