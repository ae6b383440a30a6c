package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The top of a SELECT: it projects, locks, and then counts towards OFFSET and LIMIT. */
public final class SelectNode implements QueryNode {
    /** The expressions of LIMIT and OFFSET. NULL means none. */
    public record Limits(Expr limit, Expr offset) {
        public static final Limits NONE =
                new Limits(new Constant(SqlType.INT8, null), new Constant(SqlType.INT8, null));

        long rowsToReturn() {
            return count(limit, Long.MAX_VALUE, Errors.INVALID_ROW_COUNT_IN_LIMIT, "LIMIT");
        }

        long rowsToSkip() {
            return count(offset, 0, Errors.INVALID_ROW_COUNT_IN_OFFSET, "OFFSET");
        }

        private static long count(Expr expression, long otherwise, String sqlState, String clause) {
            long count = expression.integer();
            if (count < 0) {
                throw Errors.error(sqlState, "%s must not be negative", clause);
            }
            return expression.wasNull() ? otherwise : count;
        }
    }

    private final RowSource source;
    private final Projection projection;
    private final @Nullable RowLocker locker;
    private final Limits limits;
    private long toSkip;
    private long toReturn;
    private long returned;

    public SelectNode(RowSource source, Projection projection, @Nullable RowLocker locker, Limits limits) {
        this.source = source;
        this.projection = projection;
        this.locker = locker;
        this.limits = limits;
    }

    @Override
    public Command command() {
        return Command.SELECT;
    }

    @Override
    public List<ResultColumn> columns() {
        return projection.columns();
    }

    @Override
    public void expect(long rows) {
        if (locker == null && limits.equals(Limits.NONE)) {
            source.expect(rows);
        }
    }

    @Override
    public void open() {
        toSkip = limits.rowsToSkip();
        toReturn = limits.rowsToReturn();
        returned = 0;
        if (locker == null && !limits.equals(Limits.NONE)) {
            long read = Math.min(toSkip, HeldRows.MAX) + Math.min(toReturn, HeldRows.MAX);
            source.expect(read);
            if (source instanceof SortNode sort) {
                sort.keepOnly(read);
            }
        }
        if (toReturn > 0) {
            source.open();
        }
    }

    @Override
    public @Nullable Object @Nullable [] next() {
        while (returned < toReturn && source.next()) {
            @Nullable Object[] values = projection.evaluate();
            if ((locker == null || locker.lock(projection)) && toSkip-- <= 0) {
                returned++;
                return values;
            }
        }
        toReturn = 0;
        return null;
    }

    @Override
    public long close() {
        source.close();
        return returned;
    }

    @Override
    public PlanText explain(ExprText text) {
        return PlanText.ofQuery(text, () -> nodes(text));
    }

    private PlanText nodes(ExprText text) {
        PlanText plan = source.explain(text).evaluates(projection.expressions(), text);
        plan = locker == null ? plan : new PlanText("LockRows", plan);
        return limits.equals(Limits.NONE) ? plan : new PlanText("Limit", plan);
    }
}
