package io.tuplock.internal.sql.exec;

import io.tuplock.internal.memory.JavaMemory;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.model.SqlState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The limit on what one sort, grouping or subquery keeps in memory. There is no disk to spill to. */
public final class HeldRows {
    public static final int MAX = 2_000_000;

    private static final int ROWS_BETWEEN_LOOKS = 64;

    /** Many rows with values of this length would fill the memory between two looks. */
    private static final int LARGE_VALUE = 1 << 14;

    private HeldRows() {}

    /** The same as {@link #check(int)}, for a last row with these values. */
    static void check(int count, @Nullable Object[] values) {
        check(count);
        checkIfLarge(values);
    }

    static void checkIfLarge(@Nullable Object[] values) {
        for (Object value : values) {
            if (length(value) >= LARGE_VALUE) {
                checkMemory(ROWS_BETWEEN_LOOKS);
                return;
            }
        }
    }

    private static long length(@Nullable Object value) {
        if (value instanceof List<?> items) {
            return items.size() + items.stream().mapToLong(HeldRows::length).sum();
        }
        return value instanceof String text ? text.length() : value instanceof byte[] bytes ? bytes.length : 0;
    }

    public static void check(int count) {
        if (count > MAX) {
            throw Errors.error(
                    SqlState.PROGRAM_LIMIT_EXCEEDED, "one step of a statement can hold at most %s rows in memory", MAX);
        }
        checkMemory(count);
    }

    /** Rows may be wide, or share the memory with other statements, so their count alone does not bound it. */
    public static void checkMemory(int count) {
        if (count > 0 && count % ROWS_BETWEEN_LOOKS == 0 && JavaMemory.isNearlyFull()) {
            throw Errors.error(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "the rows that this statement holds do not fit in %s",
                    JavaMemory.describe());
        }
    }
}
