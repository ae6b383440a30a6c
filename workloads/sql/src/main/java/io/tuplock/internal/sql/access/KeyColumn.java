package io.tuplock.internal.sql.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tuplock.internal.index.IndexTuple;
import io.tuplock.internal.sql.catalog.IndexDef;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.type.Interval;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.sql.type.TypeId;
import io.tuplock.model.SqlState;
import java.math.BigDecimal;
import java.util.List;
import java.util.UUID;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Writes one column of an index's keys, so that the bytes sort as {@link SqlType#compare} does. */
record KeyColumn(SqlType type, IndexDef.Direction direction) {
    // What stands before a numeric, or before each item of a list.
    private static final int INFINITE = 2;
    private static final int NOT_A_NUMBER = 3;
    private static final int END = 0;
    private static final int ITEM = 1;
    private static final int NULL_ITEM = 2;

    /** Whether the engine's own key, which reads the stored bytes, writes the same. */
    boolean sortsAsStored() {
        return direction.equals(IndexDef.Direction.ASCENDING)
                && switch (type.id()) {
                    case BOOL, INT2, INT4, INT8, DATE, TIME, TIMESTAMP, TIMESTAMPTZ, TEXT, VARCHAR -> true;
                    default -> false;
                };
    }

    IndexTuple addInteger(IndexTuple key, long value) {
        return key.descending(direction.descending()).addInteger(value);
    }

    IndexTuple add(IndexTuple key, @Nullable Object value) {
        if (value == null) {
            return key.addNull(direction.nullsFirst());
        }
        addValue(key.descending(direction.descending()), type, value);
        return key;
    }

    private void addValue(IndexTuple key, SqlType of, Object value) {
        if (of.id() == TypeId.NUMERIC) {
            addNumeric(key, value);
        } else if (value instanceof Double || value instanceof Float) {
            long bits = Double.doubleToLongBits(((Number) value).doubleValue() + 0.0); // No negative zero.
            key.addInteger(bits < 0 ? bits ^ Long.MAX_VALUE : bits);
        } else if (value instanceof Number number) {
            key.addInteger(number.longValue());
        } else if (value instanceof Boolean truth) {
            key.addInteger(truth ? 1 : 0);
        } else if (value instanceof String text) {
            addBytes(key, (of.id() == TypeId.BPCHAR ? text.replaceFirst("(?<! ) +\\z", "") : text).getBytes(UTF_8));
        } else if (value instanceof byte[] bytes) {
            addBytes(key, bytes);
        } else if (value instanceof List<?> items) {
            for (Object item : items) {
                addItem(key, of.element(), item);
            }
            key.addInteger(END);
        } else if (value instanceof UUID uuid) {
            key.addInteger(uuid.getMostSignificantBits() ^ Long.MIN_VALUE);
            key.addInteger(uuid.getLeastSignificantBits() ^ Long.MIN_VALUE);
        } else if (value instanceof Interval interval) {
            addNumeric(key, interval.span());
        } else {
            throw Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "an index on type %s is not supported", of);
        }
    }

    private void addItem(IndexTuple key, SqlType of, @Nullable Object item) {
        key.addInteger(item == null ? NULL_ITEM : ITEM);
        if (item != null) {
            addValue(key, of, item);
        }
    }

    /** The sign, then the place of the first digit, then the digits. Among negative numbers, more of them is less. */
    private void addNumeric(IndexTuple key, Object value) {
        if (value instanceof Double special) {
            key.addInteger(special.isNaN() ? NOT_A_NUMBER : special > 0 ? INFINITE : -INFINITE);
            return;
        }
        BigDecimal number = ((BigDecimal) value).stripTrailingZeros();
        key.addInteger(number.signum()).descending(direction.descending() != (number.signum() < 0));
        key.addInteger((long) number.precision() - number.scale());
        addBytes(key, number.unscaledValue().abs().toString().getBytes(UTF_8));
        key.descending(direction.descending());
    }

    private static void addBytes(IndexTuple key, byte[] bytes) {
        key.addString(new UnsafeBuffer(bytes), 0, bytes.length);
    }
}
