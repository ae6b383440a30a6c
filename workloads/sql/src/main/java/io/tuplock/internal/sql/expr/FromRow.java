package io.tuplock.internal.sql.expr;

import io.tuplock.internal.tuple.HeapTuple;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The current row of one item in FROM: either a heap tuple, or values that were computed. */
public final class FromRow {
    /**
     * Where a heap tuple is from.
     *
     * @param columns for each column of the table that the statement named, its number in this one, a partition
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Origin(int tableOid, int[] columns) {}

    /** A copy that outlives the scan's visit. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Saved(
            @Nullable HeapTuple tuple,
            Origin origin,
            @Nullable Object[] values) {}

    /** The most columns that a select list can have. */
    public static final int MAX_WIDTH = 1664;

    private static final Origin NOWHERE = new Origin(0, new int[0]);
    private static final @Nullable Object[] NO_VALUES = {};

    /** The values of a row that is absent. */
    private static final @Nullable Object[] NULLS = new Object[MAX_WIDTH];

    @Nullable
    HeapTuple tuple;

    Origin origin = NOWHERE;

    @Nullable
    Object[] values = NO_VALUES;

    private long moves;

    /** How often it has been set. While that stays the same, so does whatever is computed from it. */
    public long moves() {
        return moves;
    }

    public void set(HeapTuple tuple, Origin origin) {
        moves++;
        this.tuple = tuple;
        this.origin = origin;
    }

    public void set(@Nullable Object[] values) {
        moves++;
        this.tuple = null;
        this.values = values;
    }

    /** Makes the row absent, as an outer join does with the side that has no match. Every column then reads NULL. */
    public void setNull() {
        set(NULLS);
    }

    public boolean isNull() {
        return tuple == null && values == NULLS;
    }

    public HeapTuple tuple() {
        return Objects.requireNonNull(tuple);
    }

    public Origin origin() {
        return origin;
    }

    /** The row as it is, without a copy: it holds only until the row's source moves on. */
    public Saved borrow() {
        return new Saved(tuple, origin, values);
    }

    public Saved save() {
        if (isNull()) {
            return borrow();
        }
        return tuple == null ? new Saved(null, origin, values.clone()) : new Saved(tuple.copy(), origin, NO_VALUES);
    }

    public void restore(Saved saved) {
        moves++;
        tuple = saved.tuple;
        origin = saved.origin;
        values = saved.values;
    }
}
