package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.tuple.HeapTuple;
import org.jspecify.annotations.Nullable;

/**
 * A RETURNING list, and the rows that it reads.
 *
 * @param current the row under the target's own name: the new version, or the old one if there is none
 */
public record Returning(Projection projection, FromRow current, FromRow oldRow, FromRow newRow) {
    boolean isWanted() {
        return !projection.columns().isEmpty();
    }

    @Nullable
    Object[] evaluate(
            @Nullable HeapTuple old, FromRow.Origin oldOrigin, @Nullable HeapTuple row, FromRow.Origin origin) {
        show(oldRow, old, oldOrigin);
        show(newRow, row, origin);
        show(current, row == null ? old : row, row == null ? oldOrigin : origin);
        return projection.evaluate();
    }

    private static void show(FromRow row, @Nullable HeapTuple tuple, FromRow.Origin origin) {
        if (tuple == null) {
            row.setNull();
        } else {
            row.set(tuple, origin);
        }
    }
}
