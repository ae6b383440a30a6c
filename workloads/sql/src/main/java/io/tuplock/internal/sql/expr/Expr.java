package io.tuplock.internal.sql.expr;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.sql.type.TypeId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A typed expression. Values are represented as {@link TypeId} says, and NULL as null. */
public abstract class Expr {
    private final SqlType type;
    private final List<FromRow> rows;
    private final List<Expr> inputs;
    private final int cost;
    private final boolean isVolatile;
    private boolean runsQuery;
    private @Nullable Expression written;
    private Expr shown = this;

    /** Whether the last {@link #integer} was NULL. */
    boolean wasNull;

    protected Expr(SqlType type, List<FromRow> rows, int cost, boolean isVolatile) {
        this.type = type;
        this.rows = rows;
        this.inputs = List.of();
        this.cost = cost;
        this.isVolatile = isVolatile;
    }

    /** An expression that reads nothing but its inputs. */
    protected Expr(SqlType type, int ownCost, boolean isVolatile, List<Expr> inputs) {
        List<FromRow> read = new ArrayList<>(1);
        int total = ownCost;
        boolean anyVolatile = isVolatile;
        for (Expr input : inputs) {
            for (FromRow row : input.rows) {
                if (!read.contains(row)) {
                    read.add(row);
                }
            }
            total += input.cost;
            runsQuery |= input.runsQuery();
            anyVolatile |= input.isVolatile;
        }
        this.type = type;
        this.rows = read;
        this.inputs = inputs;
        this.cost = total;
        this.isVolatile = anyVolatile;
    }

    /** An expression that is too rare to deserve a class. It evaluates its own inputs. */
    public static Expr of(SqlType type, List<Expr> inputs, Supplier<@Nullable Object> body) {
        return new Expr(type, 0, false, inputs) {
            @Override
            public @Nullable Object value() {
                return body.get();
            }
        };
    }

    public abstract @Nullable Object value();

    /** The value of an integer expression, unboxed. {@link #wasNull} then says whether it means anything. */
    public long integer() {
        Object value = value();
        wasNull = value == null;
        return value == null ? 0 : ((Number) value).longValue();
    }

    public final boolean wasNull() {
        return wasNull;
    }

    /** Whether a condition is true, as opposed to false or NULL. */
    public boolean holds() {
        return value() instanceof Boolean truth && truth;
    }

    public final SqlType type() {
        return type;
    }

    public final List<FromRow> rows() {
        return rows;
    }

    /** The expressions that it is computed from. */
    public final List<Expr> inputs() {
        return inputs;
    }

    /** The syntax that first gave this expression. An implicit cast has none. */
    public final @Nullable Expression written() {
        return written;
    }

    public final Expr writtenAs(Expression syntax) {
        if (written == null && !(this instanceof Constant)) {
            written = syntax;
        }
        return this;
    }

    /** What EXPLAIN writes for it. */
    public final Expr shown() {
        return shown;
    }

    /** Says that it only passes on the value of another expression. */
    public final Expr shownAs(Expr other) {
        shown = other.shown;
        return this;
    }

    /** The number of operators and functions in it, by which PostgreSQL orders a scan's conditions. */
    public final int cost() {
        return cost;
    }

    public final boolean isVolatile() {
        return isVolatile;
    }

    /** Whether there is a subquery in it. */
    public boolean runsQuery() {
        return runsQuery;
    }

    /** Whether it can be evaluated before the statement has a snapshot, and then stays the same. */
    public final boolean isKnownAtStart() {
        return !isVolatile && rows.isEmpty() && !runsQuery();
    }

    /** Whether one evaluation serves a whole scan of this row. */
    public final boolean isFixedFor(FromRow row) {
        return !isVolatile && !rows.contains(row);
    }

    public static void evaluate(List<Expr> expressions, @Nullable Object[] values) {
        for (int i = 0; i < expressions.size(); i++) {
            values[i] = expressions.get(i).value();
        }
    }

    static Object box(SqlType type, long value) {
        return switch (type.id()) {
            case INT2 -> (Object) (short) value;
            case INT4 -> (Object) (int) value;
            default -> (Object) value;
        };
    }
}
