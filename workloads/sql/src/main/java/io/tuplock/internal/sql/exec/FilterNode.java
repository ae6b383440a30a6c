package io.tuplock.internal.sql.exec;

import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.sql.access.Costs;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.Junction;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Passes on the rows for which conditions hold. Those that read none of its rows can be tested once, at the start. */
public final class FilterNode implements RowSource {
    private final PlanState state;
    private final RowSource source;
    private final int operators;
    private final List<Expr> conditions;
    private final Expr condition;
    private final boolean once;
    private boolean passes;

    private FilterNode(PlanState state, RowSource source, List<Expr> conditions, boolean once) {
        this.state = state;
        this.source = source;
        this.operators = once ? 0 : Costs.operators(conditions);
        this.conditions = conditions;
        this.condition = Junction.allOf(conditions);
        this.once = once;
    }

    public static RowSource perRow(PlanState state, RowSource source, List<Expr> conditions) {
        return conditions.isEmpty() ? source : new FilterNode(state, source, conditions, false);
    }

    public static RowSource once(PlanState state, RowSource source, List<Expr> conditions) {
        return conditions.isEmpty() ? source : new FilterNode(state, source, conditions, true);
    }

    @Override
    public void open() {
        passes = !once || condition.holds();
        if (passes) {
            source.open();
        }
    }

    @Override
    public boolean next() {
        while (passes && source.next()) {
            state.charge(Step.OPERATOR, operators);
            if (once || condition.holds()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void close() {
        source.close();
    }

    @Override
    public boolean recheck(BooleanSupplier accepts) {
        return source.recheck(() -> state.passesRecheck(conditions) && accepts.getAsBoolean());
    }

    @Override
    public PlanText explain(ExprText text) {
        return once
                ? new PlanText("Result", source.explain(text)).condition("One-Time Filter", conditions, text)
                : source.explain(text).condition("Filter", conditions, text);
    }
}
