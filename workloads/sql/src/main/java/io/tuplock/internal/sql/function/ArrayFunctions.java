package io.tuplock.internal.sql.function;

import static io.tuplock.internal.sql.function.SqlFunction.immutable;
import static io.tuplock.internal.sql.type.SqlType.BOOL;
import static io.tuplock.internal.sql.type.SqlType.INT4;
import static io.tuplock.internal.sql.type.SqlType.TEXT;

import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.expr.Values;
import io.tuplock.internal.sql.type.Casts;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.sql.type.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Functions and operators of arrays, which have one dimension and start at 1. */
final class ArrayFunctions {
    /** A function's body, for arrays of one type. */
    @FunctionalInterface
    private interface Body {
        @Nullable
        Object call(SqlType element, Object[] arguments);
    }

    private ArrayFunctions() {}

    static void addTo(Functions functions) {
        add(functions, "cardinality", "a", INT4, true, (type, a) -> items(a[0]).size());
        for (String name : List.of("array_length", "array_upper", "array_lower")) {
            add(functions, name, "ai", INT4, true, (type, a) -> {
                int size = a[1].equals(1) ? items(a[0]).size() : 0;
                return size == 0 ? null : name.endsWith("lower") ? 1 : size;
            });
        }
        // For ||, a literal beside an array is an array too.
        for (String name : List.of("||", "array_cat")) {
            add(
                    functions,
                    name,
                    "aa",
                    null,
                    false,
                    (type, a) -> a[0] == null && a[1] == null ? null : join(a[0], a[1]));
        }
        for (String name : List.of("||", "array_append")) {
            add(functions, name, "ae", null, false, (type, a) -> join(a[0], Collections.singletonList(a[1])));
        }
        for (String name : List.of("||", "array_prepend")) {
            add(functions, name, "ea", null, false, (type, a) -> join(Collections.singletonList(a[0]), a[1]));
        }
        add(
                functions,
                "array_remove",
                "ae",
                null,
                false,
                (type, a) -> a[0] == null
                        ? null
                        : items(a[0]).stream()
                                .filter(item -> !same(type, item, a[1]))
                                .toList());
        add(
                functions,
                "array_position",
                "ae",
                INT4,
                false,
                (type, a) -> IntStream.rangeClosed(1, items(a[0]).size())
                        .boxed()
                        .filter(place -> same(type, items(a[0]).get(place - 1), a[1]))
                        .findFirst()
                        .orElse(null));
        add(
                functions,
                "array_to_string",
                "at",
                TEXT,
                true,
                (type, a) -> Formats.join(
                        (String) a[1],
                        items(a[0]).stream()
                                .filter(Objects::nonNull)
                                .map(type::format)
                                .toList()));
        add(functions, "@>", "aa", BOOL, true, (type, a) -> items(a[1]).stream().allMatch(isIn(type, a[0])));
        add(functions, "<@", "aa", BOOL, true, (type, a) -> items(a[0]).stream().allMatch(isIn(type, a[1])));
        add(functions, "&&", "aa", BOOL, true, (type, a) -> items(a[0]).stream().anyMatch(isIn(type, a[1])));
        functions.add("unnest", new Overload(List.of(), List.of(), true, ArrayFunctions::unnest));
        functions.add("generate_subscripts", new Overload(List.of(), List.of(), true, ArrayFunctions::subscripts));
    }

    /**
     * Adds a function for arrays of any type.
     *
     * @param form a letter for each parameter: a for the array, e for its element, i for integer, t for text
     * @param result null for the array
     */
    private static void add(
            Functions functions, String name, String form, @Nullable SqlType result, boolean strict, Body body) {
        functions.addGeneric(name, types -> {
            SqlType element = types.size() == form.length() ? elementType(form, types) : null;
            // A literal beside || is never an element.
            if (element == null || (name.equals("||") && !form.equals("aa") && types.contains(SqlType.UNKNOWN))) {
                return null;
            }
            List<SqlType> parameters = form.chars()
                    .mapToObj(kind -> kind == 'a' ? element.array() : kind == 'e' ? element : kind == 'i' ? INT4 : TEXT)
                    .toList();
            SqlFunction function =
                    immutable(name, parameters, result == null ? element.array() : result, a -> body.call(element, a));
            return strict ? function : function.takingNulls();
        });
    }

    /** The type that the arrays' elements and the single values have in common, as for anycompatible. */
    private static @Nullable SqlType elementType(String form, List<SqlType> types) {
        SqlType common = null;
        for (int i = 0; i < types.size(); i++) {
            SqlType type = types.get(i);
            if (form.charAt(i) > 'e' || type.is(SqlType.UNKNOWN)) {
                continue;
            }
            if (type.isArray() != (form.charAt(i) == 'a')) {
                return null;
            }
            SqlType element = (type.isArray() ? type.element() : type).base();
            common = common == null ? element : Casts.commonType(common, element);
            if (common == null) {
                return null;
            }
        }
        return common;
    }

    /** A NULL array counts as empty. */
    private static List<?> items(@Nullable Object array) {
        return array == null ? List.of() : (List<?>) array;
    }

    private static List<@Nullable Object> join(@Nullable Object first, @Nullable Object second) {
        Texts.checkElements((long) items(first).size() + items(second).size());
        List<@Nullable Object> joined = new ArrayList<>(items(first));
        joined.addAll(items(second));
        return joined;
    }

    private static boolean same(SqlType type, @Nullable Object a, @Nullable Object b) {
        return Values.compareNullsLast(type, a, b) == 0;
    }

    private static Predicate<@Nullable Object> isIn(SqlType type, Object array) {
        Set<Object> sorted = new TreeSet<>(type::compare);
        items(array).stream().filter(Objects::nonNull).forEach(sorted::add);
        return item -> item != null && sorted.contains(item);
    }

    /** Several arrays give a column each, and the shorter ones end in NULLs. One array of rows gives their fields. */
    private static @Nullable Signature unnest(List<SqlType> types) {
        if (types.isEmpty() || !types.stream().allMatch(SqlType::isArray)) {
            return null;
        }
        List<ResultColumn> columns = types.stream()
                .map(type -> new ResultColumn("unnest", type.element()))
                .toList();
        return new TableFunction("unnest", types, columns, false, (context, arrays, rows) -> {
            int longest = Arrays.stream(arrays)
                    .mapToInt(array -> items(array).size())
                    .max()
                    .orElse(0);
            for (int i = 0; i < longest; i++) {
                int at = i;
                if (!rows.test(Arrays.stream(arrays)
                        .map(array -> at < items(array).size() ? items(array).get(at) : null)
                        .toArray())) {
                    return;
                }
            }
        });
    }

    private static @Nullable Signature subscripts(List<SqlType> types) {
        if (types.size() != 2 || !types.get(0).isArray()) {
            return null;
        }
        return new TableFunction(
                "generate_subscripts",
                List.of(types.get(0), INT4),
                List.of(new ResultColumn("generate_subscripts", INT4)),
                TableFunction.listing((context, a) -> IntStream.rangeClosed(
                                1, a[1].equals(1) ? items(a[0]).size() : 0)
                        .<@Nullable Object[]>mapToObj(place -> new Object[] {place})
                        .toList()));
    }
}
