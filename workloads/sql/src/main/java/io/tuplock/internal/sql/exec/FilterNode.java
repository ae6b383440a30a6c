package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.Junction;
import java.util.List;

/** Passes on the rows for which conditions hold. Those that read none of its rows can be tested once, at the start. */
public final class FilterNode implements RowSource {
    private final RowSource source;
    private final List<Expr> conditions;
    private final Expr condition;
    private final boolean once;
    private boolean passes;

    private FilterNode(RowSource source, List<Expr> conditions, boolean once) {
        this.source = source;
        this.conditions = conditions;
        this.condition = Junction.allOf(conditions);
        this.once = once;
    }

    public static RowSource perRow(RowSource source, List<Expr> conditions) {
        return conditions.isEmpty() ? source : new FilterNode(source, conditions, false);
    }

    public static RowSource once(RowSource source, List<Expr> conditions) {
        return conditions.isEmpty() ? source : new FilterNode(source, conditions, true);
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
    public boolean recheck() {
        return source.recheck() && condition.holds();
    }

    @Override
    public PlanText explain(ExprText text) {
        return once
                ? new PlanText("Result", source.explain(text)).condition("One-Time Filter", conditions, text)
                : source.explain(text).condition("Filter", conditions, text);
    }
}
