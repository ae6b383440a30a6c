package io.tuplock.internal.sql.exec;

import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.sql.access.Costs;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.Values;
import io.tuplock.internal.sql.function.Aggregate;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Aggregates, GROUP BY and DISTINCT. Each group is represented by its first row. */
public final class AggregateNode extends ReplayNode {
    public record Call(String name, Aggregate function, List<Expr> arguments, boolean distinct, Expr filter) {
        public Stream<Expr> expressions() {
            return Stream.concat(arguments.stream(), Stream.of(filter));
        }
    }

    private final List<Expr> keys;
    private final int strategy;
    private final List<Call> calls;
    private final FromRow results;

    /** See {@link Groups#SORTED} for the strategy. */
    public AggregateNode(
            PlanState state, NodeInput input, List<Expr> keys, int strategy, List<Call> calls, FromRow results) {
        super(state, input);
        this.keys = keys;
        this.strategy = strategy;
        this.calls = calls;
        this.results = results;
    }

    @Override
    void fill(KeptRows output) {
        Groups<Group> groups = new Groups<>(keys, strategy);
        Supplier<Group> first = () -> new Group(input.rows().hold(HeldRow.NO_KEYS).rows);
        Group whole = keys.isEmpty() ? new Group(new FromRow.Saved[0]) : null;
        RowSource source = input.source();
        int operators =
                Costs.operators(Stream.concat(keys.stream(), calls.stream().flatMap(Call::expressions))
                        .toList());
        for (source.open(); source.next(); ) {
            state.charge(Step.HASH_LOOKUP, whole == null ? 1 : 0);
            state.charge(Step.AGGREGATE_ROW, calls.size());
            state.charge(Step.OPERATOR, operators);
            (whole != null ? whole : groups.findOrAdd(HeldRow.evaluate(keys), first)).add();
        }
        source.close();
        for (Group group : whole != null ? List.of(whole) : groups.inOrder()) {
            output.add(new HeldRow(group.states.stream().map(State::result).toArray(), group.first));
        }
    }

    @Override
    void show(HeldRow row) {
        if (keys.isEmpty()) {
            input.rows().setNull();
        }
        super.show(row);
        results.set(row.keys);
    }

    /** The rows that a {@link RerunNode} gives are made unique again, and so are tried in the order of their groups. */
    @Override
    public boolean recheck(BooleanSupplier accepts) {
        if (!state.rerunsInRecheck || keys.isEmpty()) {
            return super.recheck(accepts);
        }
        FromRow.Saved[] joined = input.rows().borrow();
        Groups<HeldRow> groups = new Groups<>(keys, strategy);
        boolean outside = state.regroupsInRecheck;
        state.regroupsInRecheck = input.source() instanceof RerunNode;
        try {
            super.recheck(() -> {
                groups.findOrAdd(HeldRow.evaluate(keys), () -> input.rows().hold(HeldRow.NO_KEYS));
                return false;
            });
        } finally {
            state.regroupsInRecheck = outside;
        }
        for (HeldRow row : groups.inOrder()) {
            input.rows().restore(row.rows);
            if (accepts.getAsBoolean()) {
                return true;
            }
        }
        input.rows().restore(joined);
        return false;
    }

    @Override
    public PlanText explain(ExprText text) {
        String name = keys.isEmpty() ? "Aggregate" : strategy == Groups.SORTED ? "GroupAggregate" : "HashAggregate";
        PlanText plan = new PlanText(name, input.source().explain(text))
                .evaluates(calls.stream().flatMap(Call::expressions).toList(), text);
        return keys.isEmpty()
                ? plan
                : plan.detail("Group Key: " + text.list(keys)).evaluates(keys, text);
    }

    private final class Group {
        final FromRow.Saved[] first;
        final List<State> states = calls.stream().map(State::new).toList();

        Group(FromRow.Saved[] first) {
            this.first = first;
            for (FromRow.Saved row : first) {
                HeldRows.checkIfLarge(row.values());
            }
        }

        void add() {
            states.forEach(State::add);
        }
    }

    /** One call's work on one group. */
    static final class State {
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
                } else {
                    distinct.add(arguments.clone());
                }
                HeldRows.check(distinct == null ? accumulator.heldRows() : distinct.size(), arguments);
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
