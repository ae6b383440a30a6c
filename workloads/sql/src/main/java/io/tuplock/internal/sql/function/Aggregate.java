package io.tuplock.internal.sql.function;

import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.type.Jsonb;
import io.tuplock.internal.sql.type.Operators;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.sql.type.Texts;
import io.tuplock.model.SqlState;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate function, chosen for its argument's type.
 *
 * @param parameters the types to which its arguments are cast
 */
public record Aggregate(List<SqlType> parameters, SqlType result, Supplier<Accumulator> start) {
    private static final Set<String> NAMES = Set.of(
            "count",
            "sum",
            "avg",
            "min",
            "max",
            "bool_and",
            "every",
            "bool_or",
            "string_agg",
            "array_agg",
            "jsonb_agg");

    /** The state for one group. */
    public interface Accumulator {
        void add(@Nullable Object[] arguments);

        @Nullable
        Object result();

        default int heldRows() {
            return 0;
        }
    }

    public static boolean exists(String name) {
        return NAMES.contains(name);
    }

    /** Finds an aggregate; {@code count(*)} has no arguments. */
    public static Optional<Aggregate> resolve(String name, List<SqlType> arguments) {
        if (name.equals("string_agg")) {
            if (arguments.size() == 2 && arguments.get(0).is(SqlType.BYTEA)) {
                throw Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "string_agg of bytea is not supported");
            }
            boolean strings = arguments.stream().allMatch(type -> type.id().isString() || type.is(SqlType.UNKNOWN));
            return arguments.size() == 2 && strings
                    ? Optional.of(new Aggregate(List.of(SqlType.TEXT, SqlType.TEXT), SqlType.TEXT, Joiner::new))
                    : Optional.empty();
        }
        if (arguments.isEmpty() && name.equals("count")) {
            return Optional.of(new Aggregate(arguments, SqlType.INT8, Count::new));
        }
        if (arguments.size() != 1) {
            return Optional.empty();
        }
        SqlType given = arguments.get(0).base();
        boolean asText = given.is(SqlType.UNKNOWN) || given.is(SqlType.VARCHAR);
        return Optional.ofNullable(ofOne(name, asText ? SqlType.TEXT : given));
    }

    /** The same aggregate with ORDER BY. The keys follow its own arguments, and {@code order} sees both. */
    public Aggregate sorted(List<SqlType> keys, Comparator<@Nullable Object[]> order) {
        List<SqlType> all = Stream.concat(parameters.stream(), keys.stream()).toList();
        return new Aggregate(all, result, () -> new Accumulator() {
            private final List<@Nullable Object[]> rows = new ArrayList<>();

            @Override
            public void add(@Nullable Object[] arguments) {
                rows.add(arguments.clone());
            }

            @Override
            public int heldRows() {
                return rows.size();
            }

            @Override
            public @Nullable Object result() {
                Accumulator inOrder = start.get();
                rows.stream().sorted(order).forEachOrdered(inOrder::add);
                return inOrder.result();
            }
        });
    }

    private static @Nullable Aggregate ofOne(String name, SqlType type) {
        boolean ordered = type.isOrdered()
                && Stream.of(SqlType.BOOL, SqlType.XID, SqlType.UUID, SqlType.JSONB)
                        .noneMatch(type::is);
        return switch (name) {
            case "count" -> new Aggregate(List.of(type), SqlType.INT8, Count::new);
            case "sum" -> type.id().isNumber() || type.is(SqlType.INTERVAL) ? sum(type) : null;
            case "avg" -> type.id().isNumber() || type.is(SqlType.INTERVAL) ? average(type) : null;
            case "min" -> ordered ? fold(type, BinaryOperator.minBy(type::compare)) : null;
            case "max" -> ordered ? fold(type, BinaryOperator.maxBy(type::compare)) : null;
            case "array_agg" -> new Aggregate(List.of(type), type.array(), Collect::new);
            case "jsonb_agg" ->
                new Aggregate(List.of(type), SqlType.JSONB, () -> new Collect() {
                    @Override
                    public @Nullable Object result() {
                        return heldRows() == 0 ? null : Jsonb.of(type.array(), super.result());
                    }
                });
            case "bool_or" -> type.is(SqlType.BOOL) ? fold(type, (a, b) -> (Boolean) a || (Boolean) b) : null;
            default -> type.is(SqlType.BOOL) ? fold(type, (a, b) -> (Boolean) a && (Boolean) b) : null;
        };
    }

    private static Aggregate sum(SqlType type) {
        SqlType wide = type.is(SqlType.INT8) ? SqlType.NUMERIC : type.id().isInteger() ? SqlType.INT8 : type;
        return fold(wide, Operators.arithmetic("+", wide, wide).function());
    }

    private static Aggregate average(SqlType type) {
        boolean exact = type.id().isInteger() || type.is(SqlType.NUMERIC);
        SqlType divisor = exact ? SqlType.NUMERIC : SqlType.FLOAT8;
        SqlType wide = type.is(SqlType.INTERVAL) ? type : divisor;
        BinaryOperator<Object> add = Operators.arithmetic("+", wide, wide).function();
        BinaryOperator<Object> divide = Operators.arithmetic("/", wide, divisor).function();
        return new Aggregate(List.of(wide), wide, () -> new Fold(add) {
            @Override
            public @Nullable Object result() {
                return state == null
                        ? null
                        : divide.apply(state, exact ? BigDecimal.valueOf(count) : (Object) (double) count);
            }
        });
    }

    private static Aggregate fold(SqlType type, BinaryOperator<Object> step) {
        return new Aggregate(List.of(type), type, () -> new Fold(step));
    }

    private static class Fold implements Accumulator {
        private final BinaryOperator<Object> step;

        @Nullable
        Object state;

        long count;

        Fold(BinaryOperator<Object> step) {
            this.step = step;
        }

        @Override
        public void add(@Nullable Object[] arguments) {
            Object value = arguments[0];
            if (value != null) {
                state = state == null ? value : step.apply(state, value);
                count++;
            }
        }

        @Override
        public @Nullable Object result() {
            return state;
        }
    }

    private static final class Count implements Accumulator {
        private long count;

        @Override
        public void add(@Nullable Object[] arguments) {
            count += arguments.length == 0 || arguments[0] != null ? 1 : 0;
        }

        @Override
        public Object result() {
            return count;
        }
    }

    private static class Collect implements Accumulator {
        private final List<@Nullable Object> items = new ArrayList<>();

        @Override
        public void add(@Nullable Object[] arguments) {
            items.add(arguments[0]);
        }

        @Override
        public int heldRows() {
            return items.size();
        }

        @Override
        public @Nullable Object result() {
            return items.isEmpty() ? null : items;
        }
    }

    private static final class Joiner implements Accumulator {
        private @Nullable StringBuilder text;

        @Override
        public void add(@Nullable Object[] arguments) {
            if (arguments[0] != null) {
                text = text == null ? new StringBuilder() : text.append(Objects.toString(arguments[1], ""));
                Texts.checkLength(text.append(arguments[0]).length());
            }
        }

        @Override
        public @Nullable Object result() {
            return text == null ? null : text.toString();
        }
    }
}
