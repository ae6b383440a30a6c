package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.access.Costs;
import io.tuplock.internal.sql.exec.CommonRows;
import io.tuplock.internal.sql.exec.QueryNode;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A WITH query that runs by itself, once, however many read it. */
public final class CommonTable {
    private final Optimizer optimizer;
    private final String name;
    private final List<Expr> reads;
    private final Supplier<Planned> planning;
    private @Nullable Planned planned;
    private @Nullable CommonRows rows;

    /** A query with its plan chosen. A change has no block. */
    public record Planned(
            QueryNode node, double rows, @Nullable QueryBlock block) {
        public Planned(QueryNode node, double rows) {
            this(node, rows, null);
        }
    }

    /** @param reads the columns of outer queries that it reads */
    public CommonTable(Optimizer optimizer, String name, List<Expr> reads, Supplier<Planned> planning) {
        this.optimizer = optimizer;
        this.name = name;
        this.reads = List.copyOf(reads);
        this.planning = planning;
    }

    private Planned planned() {
        if (planned == null) {
            planned = planning.get();
        }
        return planned;
    }

    /** Plans it, if no reader has. */
    public CommonRows rows() {
        if (rows == null) {
            rows = new CommonRows(optimizer.state, name, planned().node, Exprs.rowsOf(reads.stream()));
        }
        return rows;
    }

    public boolean isPlanned() {
        return rows != null;
    }

    public RangeEntry reader(FromRow row) {
        return new RangeEntry(optimizer, List.of(row), reads) {
            @Override
            List<Path> paths(Request request) {
                LockFootprint footprint = LockFootprint.visiting(optimizer.label(this));
                Path scan = Path.of(
                        tuples(),
                        PathCost.NONE,
                        footprint,
                        () -> CommonTable.this.rows().scan(row));
                Path path = filtered(scan, request.conditions(), 2 * Costs.TUPLE);
                return List.of(path.withRescan(new PathCost(0, Costs.TUPLE * path.rows(), 0)));
            }

            @Override
            Distinct distinct(int column) {
                QueryBlock block = planned().block;
                return block == null ? super.distinct(column) : block.distinctIn(column, tuples());
            }

            @Override
            double tuples() {
                return planned().rows;
            }
        };
    }
}
