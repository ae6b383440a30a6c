package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.optimizer.Exprs;
import io.tuplock.internal.sql.optimizer.QueryBlock;
import java.util.List;

/**
 * An analysed SELECT, and what decides how the query around it can use it.
 *
 * @param reads the columns of enclosing levels that it reads
 * @param fromReads those of them that its FROM clause reads
 * @param isFenced whether it has a WITH or a locking clause of its own
 */
record Subselect(QueryBlock block, List<Expr> reads, List<Expr> fromReads, boolean isFenced) {
    /** Each use of a merged column repeats its expression, which nested subqueries would do exponentially often. */
    private static final int MAX_MERGED_PARTS = 1000;

    /** Whether its tables can be joined as if the outer query had named them. Mirrors is_simple_subquery. */
    boolean canMerge() {
        return !isFenced
                && block.aggregation() == null
                && block.setFunctions().isEmpty()
                && block.distinct().isEmpty()
                && block.order().isEmpty()
                && !block.isLimited()
                && block.targets().stream().allMatch(Subselect::canRepeat);
    }

    static boolean canRepeat(Expr target) {
        return !Exprs.containsVolatile(target) && Exprs.parts(target).count() <= MAX_MERGED_PARTS;
    }

    /** Whether only its FROM and WHERE decide if it has a row. Mirrors simplify_EXISTS_query. */
    boolean existsByWhere(Query.Select select) {
        QueryBlock.Aggregation aggregation = block.aggregation();
        return !isFenced
                && (aggregation == null || (aggregation.calls().isEmpty() && select.having() == null))
                && block.setFunctions().isEmpty()
                && select.ending().offset() == null
                && block.limits().limit() instanceof Constant limit
                && (limit.integer() > 0 || limit.wasNull());
    }
}
