package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.optimizer.CommonTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One query of a WITH clause.
 *
 * @param reads the columns of enclosing levels that it reads
 * @param inline the query itself, if it is to be merged into its one reader like a subquery
 */
record WithQuery(
        Query.CommonTable written,
        List<ResultColumn> columns,
        List<Expr> reads,
        CommonTable table,
        @Nullable Subselect inline) {}
