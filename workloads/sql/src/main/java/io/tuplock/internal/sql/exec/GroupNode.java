package io.tuplock.internal.sql.exec;

import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.sql.access.Costs;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.Values;
import java.util.Comparator;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * GROUP BY or DISTINCT of rows that come in the order of their keys. It gives each group as soon as it can: without
 * aggregates at its first row, and with them at the first row of the next. So a LIMIT stops its input.
 */
public final class GroupNode implements RowSource {
    private final PlanState state;
    private final NodeInput input;
    private final List<Expr> keys;
    private final List<AggregateNode.Call> calls;
    private final FromRow results;
    private final Comparator<@Nullable Object[]> order;
    private final int operators;

    /** The first row of the latest group that the input has reached; null at the end. */
    private @Nullable HeldRow first;

    private boolean started;

    public GroupNode(
            PlanState state, NodeInput input, List<Expr> keys, List<AggregateNode.Call> calls, FromRow results) {
        this.state = state;
        this.input = input;
        this.keys = keys;
        this.calls = calls;
        this.results = results;
        order = Values.rowOrder(keys.stream().map(Expr::type).toList());
        operators = keys.size()
                + Costs.operators(Stream.concat(keys.stream(), calls.stream().flatMap(AggregateNode.Call::expressions))
                        .toList());
    }

    @Override
    public void open() {
        first = null;
        started = false;
        input.source().open();
    }

    @Override
    public boolean next() {
        if (!started || calls.isEmpty()) {
            started = true;
            toNextGroup(List.of());
        }
        HeldRow group = first;
        if (group != null && !calls.isEmpty()) {
            List<AggregateNode.State> states =
                    calls.stream().map(AggregateNode.State::new).toList();
            input.rows().restore(group.rows);
            add(states);
            toNextGroup(states);
            input.rows().restore(group.rows);
            results.set(states.stream().map(AggregateNode.State::result).toArray());
        }
        return group != null;
    }

    private void toNextGroup(List<AggregateNode.State> states) {
        while (input.source().next()) {
            state.charge(Step.OPERATOR, operators);
            @Nullable Object[] values = HeldRow.evaluate(keys);
            if (first == null || order.compare(first.keys, values) != 0) {
                first = input.rows().hold(values);
                return;
            }
            add(states);
        }
        first = null;
    }

    private void add(List<AggregateNode.State> states) {
        state.charge(Step.AGGREGATE_ROW, states.size());
        states.forEach(AggregateNode.State::add);
    }

    @Override
    public void close() {
        input.source().close();
    }

    @Override
    public boolean recheck(BooleanSupplier accepts) {
        return input.source().recheck(accepts);
    }

    @Override
    public PlanText explain(ExprText text) {
        return new PlanText(
                        calls.isEmpty() ? "Group" : "GroupAggregate",
                        input.source().explain(text))
                .evaluates(
                        calls.stream().flatMap(AggregateNode.Call::expressions).toList(), text)
                .detail("Group Key: " + text.list(keys))
                .evaluates(keys, text);
    }
}
