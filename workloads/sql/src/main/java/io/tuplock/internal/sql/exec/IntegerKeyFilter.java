package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.expr.CompareExpr;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.TupleFilter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rejects most rows of a scan by one integer comparison, before any expression is evaluated. */
final class IntegerKeyFilter implements TupleFilter {
    private final Restriction equality;
    private final TupleFilter rest;
    private int column;
    private long key;

    private IntegerKeyFilter(Restriction equality, TupleFilter rest) {
        this.equality = equality;
        this.rest = rest;
    }

    /** Finds a suitable equality. A volatile condition must see every row, so with one there is none. */
    static @Nullable IntegerKeyFilter find(
            TableDef table, List<Restriction> restrictions, TupleFilter rest, Expr where) {
        for (Restriction each : restrictions) {
            if (each.kind() == CompareExpr.Kind.EQUAL
                    && !each.anyOf()
                    && each.value().isKnownAtStart()
                    && table.columns().get(each.column()).type().id().isInteger()
                    && !where.isVolatile()) {
                return new IntegerKeyFilter(each, rest);
            }
        }
        return null;
    }

    /** A NULL key reads as 0, and the rows that pass here then fail the whole condition. */
    TupleFilter prepare(FromRow.Origin origin) {
        column = origin.columns()[equality.column()];
        key = equality.value().integer();
        return this;
    }

    @Override
    public boolean test(HeapTuple tuple) {
        return !tuple.isNull(column) && tuple.getFixed(column) == key && rest.test(tuple);
    }
}
