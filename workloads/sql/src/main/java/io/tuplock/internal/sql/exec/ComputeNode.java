package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Evaluates targets before a sort, so that each is evaluated once and in the order of the scan. */
public final class ComputeNode implements RowSource {
    private final RowSource source;
    private final List<Expr> expressions;
    private final FromRow row;

    public ComputeNode(RowSource source, List<Expr> expressions, FromRow row) {
        this.source = source;
        this.expressions = expressions;
        this.row = row;
    }

    @Override
    public void open() {
        source.open();
    }

    @Override
    public boolean next() {
        return source.next() && compute();
    }

    @Override
    public void close() {
        source.close();
    }

    @Override
    public boolean recheck(BooleanSupplier accepts) {
        return source.recheck(() -> compute() && accepts.getAsBoolean());
    }

    private boolean compute() {
        row.set(HeldRow.evaluate(expressions));
        return true;
    }

    @Override
    public PlanText explain(ExprText text) {
        text.define(row, expressions);
        return source.explain(text).evaluates(expressions, text);
    }
}
