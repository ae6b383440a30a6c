package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.Values;
import io.tuplock.internal.sql.type.SqlType;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The top of a SELECT: it projects, drops duplicates, locks, and then counts towards OFFSET and LIMIT. */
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
    private final @Nullable Set<@Nullable Object[]> seen;
    private final @Nullable RowLocker locker;
    private final Limits limits;
    private final BooleanSupplier onRow = this::onRow;

    private Predicate<@Nullable Object[]> rows = values -> false;
    private long toSkip;
    private long toReturn;
    private long returned;

    public SelectNode(
            RowSource source, Projection projection, boolean distinct, @Nullable RowLocker locker, Limits limits) {
        this.source = source;
        this.projection = projection;
        this.seen = distinct
                ? new TreeSet<>(Values.rowOrder(
                        projection.columns().stream().map(ResultColumn::type).toList()))
                : null;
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
    public long run(Predicate<@Nullable Object[]> rows) {
        this.rows = rows;
        toSkip = limits.rowsToSkip();
        toReturn = limits.rowsToReturn();
        returned = 0;
        if (source instanceof SortNode sort && seen == null && locker == null) {
            sort.keepOnly(Math.min(toSkip, HeldRows.MAX) + Math.min(toReturn, HeldRows.MAX));
        }
        if (locker != null) {
            locker.begin();
        }
        try {
            if (toReturn > 0) {
                source.run(onRow);
            }
        } finally {
            if (seen != null) {
                seen.clear();
            }
        }
        if (locker != null) {
            locker.end();
        }
        return returned;
    }

    private boolean onRow() {
        @Nullable Object[] values = projection.evaluate();
        if (seen != null) {
            HeldRows.check(seen.size());
            if (!seen.add(values.clone())) {
                return true;
            }
        }
        if (locker != null) {
            RowLocker.Outcome outcome = locker.lock();
            if (outcome == RowLocker.Outcome.SKIPPED) {
                return true;
            }
            values = outcome == RowLocker.Outcome.RECHECKED ? projection.evaluate() : values;
        }
        if (toSkip > 0) {
            toSkip--;
            return true;
        }
        returned++;
        return rows.test(values) && returned < toReturn;
    }
}
