package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A subquery in an expression, where it has not become a join. Unless it reads an outer row, it runs once, when its value
 * is first needed. A recheck runs it again on the same terms.
 */
public abstract class Subplan extends Expr {
    /** What PostgreSQL's planner takes a small scan to cost, in operators. It puts such conditions last. */
    private static final int CORRELATED_COST = 3000;

    /** How the value is got. */
    public interface Evaluation {
        @Nullable
        Object value();

        QueryNode query();
    }

    private @Nullable Evaluation evaluation;

    /** @param inputs the outer columns that it reads, and the operands of IN or ANY */
    protected Subplan(SqlType type, List<Expr> inputs, boolean correlated, int comparisons) {
        super(type, correlated ? CORRELATED_COST : comparisons, false, inputs);
    }

    protected abstract Evaluation plan();

    /** Plans it, if that has not been done. */
    public final Evaluation evaluation() {
        if (evaluation == null) {
            evaluation = plan();
        }
        return evaluation;
    }

    @Override
    public final boolean runsQuery() {
        return true;
    }

    @Override
    public final @Nullable Object value() {
        return evaluation().value();
    }
}
