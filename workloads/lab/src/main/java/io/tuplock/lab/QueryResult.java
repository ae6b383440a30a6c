package io.tuplock.lab;

import java.lang.invoke.MethodType;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a statement gave. Immutable.
 *
 * <p>A value is a {@code Boolean}, {@code Short}, {@code Integer}, {@code Long}, {@code Float}, {@code Double}, {@code
 * BigDecimal}, {@code UUID}, {@code byte[]}, {@code LocalDate}, {@code LocalTime}, {@code LocalDateTime} or {@code
 * Instant}, by its type in SQL. An array is a {@code List}, NULL is null, and a numeric that is not finite is a {@code
 * Double}. Anything else is its text.
 */
public final class QueryResult {
    private final String tag;
    private final long count;
    private final List<String> columns;
    private final List<List<@Nullable Object>> rows;
    private final List<String> notices;

    QueryResult(String tag, long count, List<String> columns, List<List<@Nullable Object>> rows, List<String> notices) {
        this.tag = tag;
        this.count = count;
        this.columns = List.copyOf(columns);
        this.rows = rows.stream()
                .map(Collections::<@Nullable Object>unmodifiableList)
                .toList();
        this.notices = List.copyOf(notices);
    }

    /** PostgreSQL's command tag, such as {@code UPDATE 1}. That of a COMMIT that rolled back is {@code ROLLBACK}. */
    public String tag() {
        return tag;
    }

    /** How many rows it selected or changed. */
    public long count() {
        return count;
    }

    /** The names of the columns; none if the statement returns no rows. */
    public List<String> columns() {
        return columns;
    }

    public List<List<@Nullable Object>> rows() {
        return rows;
    }

    /**
     * One column's value in each row.
     *
     * @throws IllegalArgumentException if there is no such column, or it has values of another class
     */
    public <T> List<@Nullable T> column(String name, Class<T> type) {
        int position = columns.indexOf(name);
        if (position < 0) {
            throw new IllegalArgumentException("there is no column " + name + ", only " + columns);
        }
        return rows.stream()
                .<@Nullable T>map(row -> cast(row.get(position), type))
                .toList();
    }

    /**
     * The only value of the only row.
     *
     * @throws IllegalStateException if there is not just one, or it is NULL
     * @throws IllegalArgumentException if it is of another class
     */
    public <T> T value(Class<T> type) {
        T value = rows.size() == 1 && columns.size() == 1 ? cast(rows.get(0).get(0), type) : null;
        if (value == null) {
            throw new IllegalStateException("one value that is not NULL was expected, but the result is " + this);
        }
        return value;
    }

    /** As {@link #value}, for an integer of any width. */
    public long longValue() {
        Object value = value(Object.class);
        return value instanceof Integer || value instanceof Short ? ((Number) value).longValue() : value(Long.class);
    }

    /** The messages that did not end it, such as {@code WARNING: there is no transaction in progress}. */
    public List<String> notices() {
        return notices;
    }

    /** The tag and the rows, such as {@code SELECT 1 [7, 100]}. */
    @Override
    public String toString() {
        return tag + rows.stream().map(row -> " " + row).collect(Collectors.joining());
    }

    @SuppressWarnings("unchecked") // int.class is a Class<Integer> too.
    private static <T> @Nullable T cast(@Nullable Object value, Class<T> perhapsPrimitive) {
        Class<T> type =
                (Class<T>) MethodType.methodType(perhapsPrimitive).wrap().returnType();
        if (value != null && !type.isInstance(value)) {
            throw new IllegalArgumentException("the value " + value + " has the class "
                    + value.getClass().getSimpleName() + ", not " + type.getSimpleName());
        }
        return type.cast(value);
    }
}
