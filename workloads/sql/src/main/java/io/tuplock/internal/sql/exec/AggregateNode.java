package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.Values;
import io.tuplock.internal.sql.function.Aggregate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Aggregates and GROUP BY. Groups come out in the order of their keys, each represented by its first row. */
public final class AggregateNode implements RowSource {
    public record Call(Aggregate function, List<Expr> arguments, boolean distinct, Expr filter) {}

    private final RowSource source;
    private final List<FromRow> rows;
    private final List<Expr> keys;
    private final List<Call> calls;
    private final FromRow results;

    public AggregateNode(RowSource source, List<FromRow> rows, List<Expr> keys, List<Call> calls, FromRow results) {
        this.source = source;
        this.rows = rows;
        this.keys = keys;
        this.calls = calls;
        this.results = results;
    }

    @Override
    public boolean run(BooleanSupplier next) {
        Map<@Nullable Object[], Group> groups =
                new TreeMap<>(Values.rowOrder(keys.stream().map(Expr::type).toList()));
        @Nullable Object[] key = new Object[keys.size()];
        if (keys.isEmpty()) {
            groups.put(key, new Group(List.of()));
        }
        source.run(() -> {
            Expr.evaluate(keys, key);
            Group group = groups.get(key);
            if (group == null) {
                HeldRows.check(groups.size() + 1);
                group = new Group(rows.stream().map(FromRow::save).toList());
                groups.put(key.clone(), group);
            }
            group.add();
            return true;
        });
        for (Group group : groups.values()) {
            group.show();
            if (!next.getAsBoolean()) {
                return false;
            }
        }
        return true;
    }

    private final class Group {
        private final List<FromRow.Saved> first;
        private final List<State> states = calls.stream().map(State::new).toList();

        Group(List<FromRow.Saved> first) {
            this.first = first;
        }

        void add() {
            states.forEach(State::add);
        }

        void show() {
            for (int i = 0; i < first.size(); i++) {
                rows.get(i).restore(first.get(i));
            }
            results.set(states.stream().map(State::result).toArray());
        }
    }

    private static final class State {
        private final Call call;
        private final Aggregate.Accumulator accumulator;
        private final @Nullable Object[] arguments;
        private final @Nullable Set<@Nullable Object[]> distinct;

        State(Call call) {
            this.call = call;
            accumulator = call.function.start().get();
            arguments = new Object[call.arguments.size()];
            distinct = call.distinct ? new TreeSet<>(Values.rowOrder(call.function.parameters())) : null;
        }

        void add() {
            if (call.filter.holds()) {
                Expr.evaluate(call.arguments, arguments);
                if (distinct == null) {
                    accumulator.add(arguments);
                    HeldRows.check(accumulator.heldRows());
                } else {
                    distinct.add(arguments.clone());
                    HeldRows.check(distinct.size());
                }
            }
        }

        @Nullable
        Object result() {
            if (distinct != null) {
                distinct.forEach(accumulator::add);
            }
            return accumulator.result();
        }
    }
}
