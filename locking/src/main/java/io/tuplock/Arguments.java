package io.tuplock;

import io.tuplock.model.Row;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import org.jspecify.annotations.Nullable;

/** The arguments of one run of a statement: up to three numbers, which need no boxing, or any objects. */
final class Arguments implements Row {
    private final Lease lease;
    private final long[] numbers = new long[3];
    private @Nullable Object @Nullable [] objects;
    private int size;

    Arguments(Lease lease) {
        this.lease = lease;
    }

    static boolean isInteger(Object value) {
        return value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte;
    }

    void bind(int count, long first, long second, long third, @Nullable Object @Nullable [] boxed) {
        numbers[0] = first;
        numbers[1] = second;
        numbers[2] = third;
        objects = boxed;
        size = boxed == null ? count : boxed.length;
    }

    @Override
    public int size() {
        lease.check();
        return size;
    }

    @Override
    public boolean isNull(int position) {
        check(position);
        return objects != null && objects[position] == null;
    }

    @Override
    public int getInt(int position) {
        long value = getLong(position);
        if (value != (int) value) {
            throw new TuplockException(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "integer out of range");
        }
        return (int) value;
    }

    @Override
    public long getLong(int position) {
        check(position);
        if (objects == null) {
            return numbers[position];
        }
        if (present(position) instanceof Number number && isInteger(number)) {
            return number.longValue();
        }
        throw new IllegalArgumentException("argument " + position + " is not an integer: " + get(position));
    }

    @Override
    public String getString(int position) {
        if (present(position) instanceof String text) {
            return text;
        }
        throw new IllegalArgumentException("argument " + position + " is not a String: " + get(position));
    }

    @Override
    public @Nullable Object get(int position) {
        check(position);
        return objects == null ? Long.valueOf(numbers[position]) : objects[position];
    }

    private Object present(int position) {
        Object value = get(position);
        if (value == null) {
            throw new IllegalStateException("argument " + position + " is NULL");
        }
        return value;
    }

    private void check(int position) {
        if (position < 0 || position >= size()) {
            throw new IllegalArgumentException("the statement needs argument " + position + ", but was given " + size);
        }
    }
}
