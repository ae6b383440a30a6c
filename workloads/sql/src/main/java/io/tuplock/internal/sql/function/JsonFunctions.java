package io.tuplock.internal.sql.function;

import static io.tuplock.internal.sql.function.SqlFunction.immutable;
import static io.tuplock.internal.sql.function.SqlFunction.interruptible;
import static io.tuplock.internal.sql.type.SqlType.BOOL;
import static io.tuplock.internal.sql.type.SqlType.INT4;
import static io.tuplock.internal.sql.type.SqlType.JSONB;
import static io.tuplock.internal.sql.type.SqlType.TEXT;
import static io.tuplock.internal.sql.type.SqlType.TEXT_ARRAY;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.type.Jsonb;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Functions and operators of jsonb. */
final class JsonFunctions {
    private JsonFunctions() {}

    static void addTo(Functions functions) {
        addAccess(functions, "->", TEXT, (json, key) -> json.members().get((String) key));
        addAccess(functions, "->", INT4, (json, index) -> element(json, (Integer) index));
        addAccess(functions, "#>", TEXT_ARRAY, (json, path) -> follow(json, (List<?>) path));
        List<SqlType> two = List.of(JSONB, JSONB);
        functions.add(interruptible("@>", two, BOOL, (a, check) -> containsAtTop((Jsonb) a[0], (Jsonb) a[1], check)));
        functions.add(interruptible("<@", two, BOOL, (a, check) -> containsAtTop((Jsonb) a[1], (Jsonb) a[0], check)));
        functions.add(immutable(
                "?", List.of(JSONB, TEXT), BOOL, a -> keys((Jsonb) a[0]).contains(a[1])));
        List<SqlType> withList = List.of(JSONB, TEXT_ARRAY);
        functions.add(immutable("?|", withList, BOOL, a -> present(a[1]).anyMatch(keys((Jsonb) a[0])::contains)));
        functions.add(immutable("?&", withList, BOOL, a -> present(a[1]).allMatch(keys((Jsonb) a[0])::contains)));
        functions.add(immutable("||", two, JSONB, a -> merge((Jsonb) a[0], (Jsonb) a[1])));
        functions.add(immutable("-", List.of(JSONB, TEXT), JSONB, a -> without((Jsonb) a[0], Set.of(a[1]))));
        functions.add(immutable("-", withList, JSONB, a -> without((Jsonb) a[0], new HashSet<>((List<?>) a[1]))));
        functions.leaveOut("-", JSONB, INT4);
        functions.add(immutable("jsonb_typeof", List.of(JSONB), TEXT, a -> ((Jsonb) a[0]).kind()));
        functions.add(immutable(
                "jsonb_array_length",
                List.of(JSONB),
                INT4,
                a -> array((Jsonb) a[0], "get array length of a scalar", "get array length of a non-array")
                        .size()));
        SqlFunction set = immutable("jsonb_set", List.of(JSONB, TEXT_ARRAY, JSONB, BOOL), JSONB, JsonFunctions::set);
        functions.add(
                set.name(),
                new Overload(
                        List.of("jsonb_in", "path", "replacement", "create_if_missing"),
                        List.of(new Expression.Literal(Expression.LiteralKind.BOOLEAN, "true", 0)),
                        false,
                        types -> set));
        addBuilder(functions, "jsonb_build_array", Jsonb::new);
        addBuilder(functions, "jsonb_build_object", JsonFunctions::object);
        functions.addGeneric(
                "to_jsonb",
                types -> types.size() == 1
                        ? immutable("to_jsonb", Formats.known(types), JSONB, a -> Jsonb.of(types.get(0), a[0]))
                                .onlyStable()
                        : null);
        addSets(functions, "", JSONB, json -> json);
        addSets(functions, "_text", TEXT, Jsonb::text);
    }

    /** Adds an operator that gives jsonb, and its twin with a second arrowhead that gives text. */
    private static void addAccess(
            Functions functions, String symbol, SqlType key, BiFunction<Jsonb, Object, @Nullable Jsonb> access) {
        functions.add(immutable(symbol, List.of(JSONB, key), JSONB, a -> access.apply((Jsonb) a[0], a[1])));
        functions.add(immutable(symbol + ">", List.of(JSONB, key), TEXT, a -> {
            Jsonb found = access.apply((Jsonb) a[0], a[1]);
            return found == null ? null : found.text();
        }));
        functions.leaveOut(symbol, SqlType.JSON, key);
        functions.leaveOut(symbol + ">", SqlType.JSON, key);
    }

    private static void addBuilder(Functions functions, String name, Function<List<Jsonb>, Jsonb> build) {
        functions.addGeneric(
                name,
                types -> immutable(
                                name,
                                Formats.known(types),
                                JSONB,
                                a -> build.apply(IntStream.range(0, a.length)
                                        .mapToObj(i -> Jsonb.of(types.get(i), a[i]))
                                        .toList()))
                        .takingNulls()
                        .onlyStable());
    }

    private static void addSets(
            Functions functions, String suffix, SqlType type, Function<Jsonb, @Nullable Object> shown) {
        ResultColumn value = new ResultColumn("value", type);
        functions.add(new TableFunction(
                "jsonb_array_elements" + suffix,
                List.of(JSONB),
                List.of(value),
                TableFunction.listing((context, a) ->
                        array((Jsonb) a[0], "extract elements from a scalar", "extract elements from an object")
                                .stream()
                                .<@Nullable Object[]>map(item -> new @Nullable Object[] {shown.apply(item)})
                                .toList())));
        functions.add(new TableFunction(
                "jsonb_each" + suffix,
                List.of(JSONB),
                List.of(new ResultColumn("key", TEXT), value),
                TableFunction.listing((context, a) -> {
                    if (!((Jsonb) a[0]).isObject()) {
                        throw invalid("cannot call jsonb_each" + suffix + " on a non-object");
                    }
                    return ((Jsonb) a[0])
                            .members().entrySet().stream()
                                    .<@Nullable Object[]>map(each ->
                                            new @Nullable Object[] {each.getKey(), shown.apply(each.getValue())})
                                    .toList();
                })));
    }

    private static List<Jsonb> array(Jsonb json, String ifScalar, String ifObject) {
        if (!json.isArray()) {
            throw invalid("cannot " + (json.isObject() ? ifObject : ifScalar));
        }
        return json.items();
    }

    private static Jsonb object(List<Jsonb> parts) {
        if (parts.size() % 2 != 0) {
            throw invalid("argument list must have even number of elements");
        }
        Map<String, Jsonb> members = Jsonb.newObject();
        for (int i = 0; i < parts.size(); i += 2) {
            if (parts.get(i).content() == null) {
                throw invalid("argument " + (i + 1) + ": key must not be null");
            } else if (!isScalar(parts.get(i))) {
                throw invalid("key value must be scalar, not array, composite, or json");
            }
            members.put(Objects.requireNonNull(parts.get(i).text()), parts.get(i + 1));
        }
        return new Jsonb(members);
    }

    private static boolean isScalar(Jsonb json) {
        return !json.isArray() && !json.isObject();
    }

    /** A negative index counts from the end. */
    private static @Nullable Jsonb element(Jsonb json, int index) {
        int at = index < 0 ? json.items().size() + index : index;
        return !json.isObject() && at >= 0 && at < json.items().size()
                ? json.items().get(at)
                : null;
    }

    private static @Nullable Jsonb follow(Jsonb start, List<?> path) {
        Jsonb json = start;
        for (int i = 0; json != null && i < path.size(); i++) {
            if (!(path.get(i) instanceof String step)) {
                return null;
            }
            json = json.isArray() && isIndex(step)
                    ? element(json, Integer.parseInt(step))
                    : json.members().get(step);
        }
        return json;
    }

    private static boolean isIndex(String step) {
        return step.matches("[+-]?\\d{1,9}");
    }

    private static Stream<?> present(Object array) {
        return ((List<?>) array).stream().filter(Objects::nonNull);
    }

    /** An object's keys, or the strings among an array's elements. */
    private static Set<Object> keys(Jsonb json) {
        Set<Object> keys = new HashSet<>(json.members().keySet());
        json.items().stream()
                .filter(item -> item.content() instanceof String)
                .map(Jsonb::text)
                .forEach(keys::add);
        return keys;
    }

    /** Only at the top does an array contain a bare scalar. */
    private static boolean containsAtTop(Jsonb whole, Jsonb part, Runnable checkInterrupts) {
        return contains(whole, whole.isArray() && isScalar(part) ? new Jsonb(part.items()) : part, checkInterrupts);
    }

    private static boolean contains(@Nullable Jsonb whole, Jsonb part, Runnable checkInterrupts) {
        if (whole == null || isScalar(whole) || !whole.kind().equals(part.kind())) {
            return whole != null && whole.compareTo(part) == 0;
        }
        if (whole.isObject()) {
            return part.members().entrySet().stream()
                    .allMatch(member ->
                            contains(whole.members().get(member.getKey()), member.getValue(), checkInterrupts));
        }
        return part.items().stream().allMatch(wanted -> {
            checkInterrupts.run();
            return whole.items().stream().anyMatch(item -> contains(item, wanted, checkInterrupts));
        });
    }

    private static Jsonb merge(Jsonb first, Jsonb second) {
        if (!first.isObject() || !second.isObject()) {
            return new Jsonb(Stream.concat(first.items().stream(), second.items().stream())
                    .toList());
        }
        Map<String, Jsonb> members = copy(first);
        members.putAll(second.members());
        return new Jsonb(members);
    }

    private static Map<String, Jsonb> copy(Jsonb object) {
        Map<String, Jsonb> members = Jsonb.newObject();
        members.putAll(object.members());
        return members;
    }

    private static Jsonb without(Jsonb json, Set<?> keys) {
        if (isScalar(json)) {
            throw invalid("cannot delete from scalar");
        } else if (json.isArray()) {
            return new Jsonb(json.items().stream()
                    .filter(item -> !(item.content() instanceof String text && keys.contains(text)))
                    .toList());
        }
        Map<String, Jsonb> members = copy(json);
        members.keySet().removeIf(keys::contains);
        return new Jsonb(members);
    }

    private static Jsonb set(Object[] arguments) {
        if (isScalar((Jsonb) arguments[0])) {
            throw invalid("cannot set path in scalar");
        }
        return set((Jsonb) arguments[0], (List<?>) arguments[1], 0, (Jsonb) arguments[2], (Boolean) arguments[3]);
    }

    private static Jsonb set(Jsonb json, List<?> path, int depth, Jsonb value, boolean create) {
        if (depth == path.size() || isScalar(json)) {
            return depth == path.size() && depth > 0 ? value : json;
        }
        if (!(path.get(depth) instanceof String step)) {
            throw Errors.error(Errors.NULL_VALUE_NOT_ALLOWED, "path element at position %s is null", depth + 1);
        }
        if (json.isArray() && !isIndex(step)) {
            throw Errors.error("22P02", "path element at position %s is not an integer: \"%s\"", depth + 1, step);
        }
        Jsonb old = follow(json, List.of(step));
        if (old == null && !(create && depth == path.size() - 1)) {
            return json;
        }
        Jsonb changed = old == null ? value : set(old, path, depth + 1, value, create);
        if (json.isObject()) {
            Map<String, Jsonb> members = copy(json);
            members.put(step, changed);
            return new Jsonb(members);
        }
        List<Jsonb> items = new ArrayList<>(json.items());
        int index = Integer.parseInt(step);
        if (old == null) {
            items.add(index < 0 ? 0 : items.size(), changed);
        } else {
            items.set(Math.floorMod(index, items.size()), changed);
        }
        return new Jsonb(items);
    }

    private static TuplockException invalid(String message) {
        return new TuplockException(Errors.INVALID_PARAMETER_VALUE, message);
    }
}
