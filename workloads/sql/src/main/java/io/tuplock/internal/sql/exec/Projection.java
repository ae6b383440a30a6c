package io.tuplock.internal.sql.exec;

import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.sql.access.Costs;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.expr.Expr;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A target list, or a RETURNING list. */
public final class Projection {
    private final List<ResultColumn> columns;
    private final List<Expr> expressions;
    private final @Nullable Object[] values;
    private final PlanState state;
    private final int operators;

    public Projection(PlanState state, List<String> names, List<Expr> expressions) {
        this.columns = IntStream.range(0, names.size())
                .mapToObj(i -> new ResultColumn(names.get(i), expressions.get(i).type()))
                .toList();
        this.expressions = expressions;
        this.state = state;
        this.operators = Costs.operators(expressions);
        this.values = new Object[expressions.size()];
    }

    public List<Expr> expressions() {
        return expressions;
    }

    public List<ResultColumn> columns() {
        return columns;
    }

    @Nullable
    Object[] evaluate() {
        state.charge(Step.OPERATOR, operators);
        Expr.evaluate(expressions, values);
        return values;
    }
}
