package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Expressions;
import io.tuplock.internal.sql.exec.AggregateNode;
import io.tuplock.internal.sql.expr.FromRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What a query with aggregates or GROUP BY may show, and the aggregates that it has asked for so far. */
final class Grouping {
    final List<AggregateNode.Call> calls = new ArrayList<>();

    /** The results of {@link #calls} for the current group. */
    final FromRow results = new FromRow();

    private final Set<String> shapes;
    private final boolean hasPrimaryKey;

    Grouping(List<Expression> keys, List<Expression> primaryKey) {
        shapes = keys.stream().map(Expressions::shape).collect(Collectors.toSet());
        hasPrimaryKey = !primaryKey.isEmpty() && primaryKey.stream().allMatch(this::isKey);
    }

    boolean isKey(Expression expression) {
        return !shapes.isEmpty() && shapes.contains(Expressions.shape(expression));
    }

    boolean determines(String column) {
        return hasPrimaryKey || isKey(new Expression.ColumnName(null, column, 0));
    }
}
