package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Expressions;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.exec.AggregateNode;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What a query with aggregates or GROUP BY may show, and the aggregates that it has asked for so far. */
final class Grouping {
    final List<AggregateNode.Call> calls = new ArrayList<>();

    /** The results of {@link #calls} for the current group. */
    final FromRow results = new FromRow();

    private final Scope scope;
    private final Set<Object> keys;

    /** The rows of tables whose primary key is among the keys. */
    private final List<FromRow> determined = new ArrayList<>();

    Grouping(Catalog catalog, Scope scope, List<Expression> written) {
        this.scope = scope;
        this.keys = written.stream().map(scope::meaning).collect(Collectors.toSet());
        for (NamespaceItem range : scope.ranges) {
            TableDef table = range.table();
            List<String> key = table == null
                    ? List.of()
                    : catalog.primaryKey(table)
                            .map(index -> index.spec().columns())
                            .orElse(List.of());
            if (table != null
                    && !key.isEmpty()
                    && Arrays.stream(table.columnNumbers(key))
                            .allMatch(column -> determines(
                                    range.values().get(column),
                                    range.columns().get(column).name()))) {
                determined.add(range.row());
            }
        }
    }

    /** What {@link Scope#meaning} gives for a name that means this column. */
    static Object meaningOf(Expr column, String name) {
        return List.of(Expressions.shape(new Expression.ColumnName(null, name, 0)), Scope.meaning(column));
    }

    boolean isKey(Expression expression) {
        return !keys.isEmpty() && keys.contains(scope.meaning(expression));
    }

    boolean determines(Expr column, String name) {
        return keys.contains(meaningOf(column, name))
                || (!column.rows().isEmpty() && determined.containsAll(column.rows()));
    }
}
