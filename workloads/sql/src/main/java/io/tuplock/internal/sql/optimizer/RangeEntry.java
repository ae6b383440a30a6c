package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.access.AccessPath;
import io.tuplock.internal.sql.access.OrderKey;
import io.tuplock.internal.sql.exec.FilterNode;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One table, function or subquery that is joined, like a RangeTblEntry. */
public abstract non-sealed class RangeEntry implements JoinTree {
    /**
     * What the query wants of an entry.
     *
     * @param orders those that would spare a sort
     * @param wanted see {@link PathCost#fraction}
     * @param uses every expression of the query, to find the columns that it reads
     */
    record Request(List<Expr> conditions, List<List<OrderKey>> orders, double wanted, Supplier<Stream<Expr>> uses) {}

    final Optimizer optimizer;

    /** The columns that it reads of earlier entries, as LATERAL allows, and of outer queries. */
    final List<Expr> reads;

    private final List<FromRow> rows;

    RangeEntry(Optimizer optimizer, List<FromRow> rows, List<Expr> reads) {
        this.optimizer = optimizer;
        this.rows = rows;
        this.reads = List.copyOf(reads);
        optimizer.entries++;
    }

    @Override
    public final List<FromRow> rows() {
        return rows;
    }

    /** Says that something asks whether an outer join has made its row absent, so that it must stay in the plan. */
    public void keep() {}

    /** The ways to get its rows for which the conditions hold. */
    abstract List<Path> paths(Request request);

    /** How many rows it has before any condition. For a subquery that is known once it has paths. */
    abstract double tuples();

    Distinct distinct(int column) {
        return Distinct.unknown(tuples());
    }

    /** Whether no two of its rows agree in all these columns. */
    boolean isUniqueIn(Set<Integer> columns) {
        return false;
    }

    /** Whether it calls a volatile function. */
    boolean isVolatile() {
        return false;
    }

    boolean locksRows() {
        return false;
    }

    /** Tests conditions on each row of a path that knows nothing of them. */
    final Path filtered(Path path, List<Expr> conditions, double costPerRow) {
        double selectivity = 1;
        for (Expr condition : conditions) {
            selectivity *= JoinEstimates.guess(condition, this);
        }
        double added = (costPerRow + PathCost.ofTesting(conditions)) * path.rows();
        return new Path(
                PathCost.rows(path.rows() * selectivity),
                path.cost().plus(0, added),
                path.rescan(),
                path.order(),
                path.footprint().testing(conditions),
                () -> FilterNode.perRow(optimizer.state, path.build(), AccessPath.inTestOrder(conditions)));
    }
}
