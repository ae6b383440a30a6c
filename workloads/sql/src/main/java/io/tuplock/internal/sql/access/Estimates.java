package io.tuplock.internal.sql.access;

import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.ColumnStatistics;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the planner believes of tables while it makes one plan. A partitioned table is the sum of its partitions. */
public final class Estimates {
    private final Catalog catalog;
    private final Map<Integer, List<TableEstimate>> leavesByOid = new HashMap<>();

    public Estimates(Catalog catalog) {
        this.catalog = catalog;
    }

    public double tuples(TableDef table) {
        return leaves(table).stream().mapToDouble(leaf -> leaf.tuples).sum();
    }

    public double pages(TableDef table) {
        return leaves(table).stream().mapToDouble(leaf -> leaf.pages).sum();
    }

    public boolean isAnalyzed(TableDef table) {
        return leaves(table).stream().anyMatch(TableEstimate::isAnalyzed);
    }

    /** The bytes that a column's value takes on average. */
    public int width(TableDef table, int column) {
        return table.isPartitioned()
                ? TableEstimate.widthOf(table.columns().get(column))
                : leaves(table).get(0).width(column);
    }

    /** The number of different values in a column. */
    public double distinct(TableDef table, int column) {
        if (table.isPartitioned()) {
            return Costs.wholeRows(Math.min(tuples(table), TableEstimate.DEFAULT_DISTINCT));
        }
        TableEstimate only = leaves(table).get(0);
        return only.distinct(only.nameOf(column));
    }

    /** What ANALYZE found in a column. Those of a partitioned table as a whole are not kept. */
    public @Nullable ColumnStatistics statistics(TableDef table, int column) {
        return table.isPartitioned()
                ? null
                : leaves(table).get(0).statistics(leaves(table).get(0).nameOf(column));
    }

    /** The share of the table's rows that meet conditions on {@code row}. */
    public double selectivity(TableDef table, FromRow row, List<Expr> conditions) {
        double all = 0;
        double passing = 0;
        for (TableEstimate leaf : leaves(table)) {
            all += Math.max(1, leaf.tuples);
            passing += Math.max(1, leaf.tuples) * new Selectivity(leaf, new Terms(table, row)).of(conditions);
        }
        return all == 0 ? 1 : passing / all;
    }

    private List<TableEstimate> leaves(TableDef table) {
        return leavesByOid.computeIfAbsent(
                table.oid(),
                oid -> (table.isPartitioned() ? catalog.leaves(table) : List.of(table))
                        .stream().map(leaf -> new TableEstimate(catalog, leaf)).toList());
    }
}
