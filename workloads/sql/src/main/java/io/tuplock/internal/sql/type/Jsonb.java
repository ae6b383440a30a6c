package io.tuplock.internal.sql.type;

import io.tuplock.model.TuplockException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value of type jsonb.
 *
 * @param content null for JSON's null, or a String, a BigDecimal, a Boolean, a List of Jsonb, or a SortedMap from
 *     String to Jsonb. It never changes
 */
public record Jsonb(@Nullable Object content) implements Comparable<Jsonb> {
    public static final Jsonb NULL = new Jsonb(null);

    /** Every pass over a value recurses. */
    static final int MAX_DEPTH = 200;

    private static final List<String> KINDS = List.of("null", "string", "number", "boolean", "array", "object");
    private static final Comparator<String> KEY_ORDER = Comparator.<String>comparingInt(
                    key -> key.getBytes(StandardCharsets.UTF_8).length)
            .thenComparing(SqlType.TEXT::compare);

    public Jsonb {
        if (content instanceof List<?> || content instanceof Map<?, ?>) {
            Texts.checkElements(weigh(content, 0));
        }
    }

    /** Counts the values inside, so that a loop which nests or doubles one cannot run away. */
    private static long weigh(@Nullable Object content, int depth) {
        if (depth > MAX_DEPTH) {
            throw tooDeep();
        }
        Collection<?> inside =
                content instanceof Map<?, ?> map ? map.values() : content instanceof List<?> list ? list : List.of();
        long weight = 1;
        for (Object each : inside) {
            weight += weigh(((Jsonb) each).content, depth + 1);
        }
        return weight;
    }

    static TuplockException tooDeep() {
        return new TuplockException("54001", "a JSON value can nest at most " + MAX_DEPTH + " levels deep");
    }

    /** An empty map in which keys are ordered as PostgreSQL keeps them: the shorter first. */
    public static SortedMap<String, Jsonb> newObject() {
        return new TreeMap<>(KEY_ORDER);
    }

    /** Mirrors to_jsonb. */
    public static Jsonb of(SqlType type, @Nullable Object value) {
        if (value == null) {
            return NULL;
        }
        return switch (type.id()) {
            case JSONB -> (Jsonb) value;
            case JSON -> (Jsonb) SqlType.JSONB.parse((String) value);
            case BOOL -> new Jsonb(value);
            case INT2, INT4, INT8, NUMERIC, FLOAT4, FLOAT8 ->
                new Jsonb(
                        SqlType.NUMERIC.parse(type.format(value)) instanceof BigDecimal number
                                ? number
                                : type.format(value));
            case TIMESTAMP, TIMESTAMPTZ ->
                new Jsonb(type.format(value).replaceFirst(" ", "T").replace("+00", "+00:00"));
            case ARRAY ->
                new Jsonb(((List<?>) value)
                        .stream().map(item -> of(type.element(), item)).toList());
            case RECORD -> of((RowValue) value);
            default -> new Jsonb(type.format(value));
        };
    }

    private static Jsonb of(RowValue row) {
        SortedMap<String, Jsonb> members = newObject();
        for (int i = 0; i < row.fields().length; i++) {
            members.put(
                    row.type().fieldNames().get(i), of(row.type().fieldTypes().get(i), row.fields()[i]));
        }
        return new Jsonb(members);
    }

    public boolean isArray() {
        return content instanceof List<?>;
    }

    public boolean isObject() {
        return content instanceof Map<?, ?>;
    }

    /** An array's elements. Anything else counts as an array of itself. */
    @SuppressWarnings("unchecked") // See the class comment.
    public List<Jsonb> items() {
        return content instanceof List<?> items ? (List<Jsonb>) items : List.of(this);
    }

    /** An object's members. Anything else has none. */
    @SuppressWarnings("unchecked") // See the class comment.
    public Map<String, Jsonb> members() {
        return content instanceof Map<?, ?> members ? (Map<String, Jsonb>) members : Map.of();
    }

    /** As jsonb_typeof gives it. */
    public String kind() {
        return KINDS.get(rank());
    }

    private int rank() {
        if (content instanceof String || content instanceof BigDecimal) {
            return content instanceof String ? 1 : 2;
        }
        return content == null ? 0 : content instanceof Boolean ? 3 : isArray() ? 4 : 5;
    }

    /** As {@code ->>} gives it: a string without its quotes, and NULL for null. */
    public @Nullable String text() {
        return content == null ? null : content instanceof String text ? text : SqlType.JSONB.format(this);
    }

    /** By kind, then by size, then by content. As in PostgreSQL, an empty array at the top comes before all. */
    @Override
    public int compareTo(Jsonb other) {
        int emptyFirst = Boolean.compare(other.items().isEmpty(), items().isEmpty());
        return emptyFirst != 0 ? emptyFirst : compareInside(other);
    }

    private int compareInside(Jsonb other) {
        Object theirs = other.content;
        if (rank() != other.rank() || theirs == null) {
            return Integer.compare(rank(), other.rank());
        } else if (content instanceof String text) {
            return SqlType.TEXT.compare(text, theirs);
        } else if (content instanceof BigDecimal number) {
            return number.compareTo((BigDecimal) theirs);
        } else if (content instanceof Boolean truth) {
            return truth.compareTo((Boolean) theirs);
        }
        List<Jsonb> left = parts();
        List<Jsonb> right = other.parts();
        int order = Integer.compare(left.size(), right.size());
        for (int i = 0; order == 0 && i < left.size(); i++) {
            order = left.get(i).compareInside(right.get(i));
        }
        return order;
    }

    /** An array's elements, or an object's keys and values in turn. */
    public List<Jsonb> parts() {
        return isArray()
                ? items()
                : members().entrySet().stream()
                        .flatMap(member -> Stream.of(new Jsonb(member.getKey()), member.getValue()))
                        .toList();
    }
}
