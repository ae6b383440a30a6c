package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import java.util.List;

/**
 * A subquery that is no more than a FROM and a WHERE, which PostgreSQL can merge into the query around it.
 *
 * @param rows its rows, after {@code where}
 * @param fromReads the outer rows that the item in FROM reads
 * @param targets its select list
 */
public record SubqueryShape(From from, List<FromRow> fromReads, RowSource rows, Expr where, List<Expr> targets) {
    /** What stands in FROM. */
    public enum From {
        NOTHING,
        TABLE,
        FUNCTION,
        /** A subquery, a WITH query or a VALUES list, which PostgreSQL may merge in its turn. */
        QUERY
    }
}
