package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import java.util.List;
import java.util.stream.Stream;

/**
 * A source, as a node that copies its rows needs to know it.
 *
 * @param dependsOn the rows outside it that it reads
 */
public record NodeInput(RowSource source, FromRows rows, List<FromRow> dependsOn) {
    /** The same, for a node that also evaluates these expressions on each row. */
    public NodeInput reading(List<Expr> expressions) {
        Stream<FromRow> read =
                expressions.stream().flatMap(each -> each.rows().stream()).filter(row -> !rows.contains(row));
        return new NodeInput(
                source, rows, Stream.concat(dependsOn.stream(), read).distinct().toList());
    }
}
