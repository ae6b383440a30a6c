package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.access.Costs;
import io.tuplock.internal.sql.exec.FromRows;
import io.tuplock.internal.sql.exec.FunctionScan;
import io.tuplock.internal.sql.exec.Lockstep;
import io.tuplock.internal.sql.exec.MaterializeNode;
import io.tuplock.internal.sql.exec.NodeInput;
import io.tuplock.internal.sql.exec.RowSource;
import io.tuplock.internal.sql.exec.ValuesScan;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entry that can be read in one way only: a function, a VALUES list, or the one row of a query without FROM. */
public final class SourceEntry extends RangeEntry {
    private final RowSource source;
    private final double tuples;
    private final boolean isFunction;
    private final boolean isVolatile;

    /** Whether it only stands in for a FROM clause, and so can go when anything else is joined to it. */
    boolean isFiller;

    private SourceEntry(
            Optimizer optimizer,
            List<FromRow> rows,
            List<Expr> reads,
            RowSource source,
            double tuples,
            boolean isVolatile) {
        super(optimizer, rows, reads);
        this.source = source;
        this.tuples = PathCost.rows(tuples);
        this.isFunction = !(source instanceof ValuesScan);
        this.isVolatile = isVolatile;
    }

    public static SourceEntry singleRow(Optimizer optimizer) {
        FromRow row = new FromRow();
        SourceEntry entry = new SourceEntry(optimizer, List.of(row), List.of(), ValuesScan.single(row), 1, false);
        entry.isFiller = true;
        return entry;
    }

    public static SourceEntry values(Optimizer optimizer, List<List<Expr>> rows, FromRow row, List<Expr> reads) {
        boolean isVolatile = rows.stream().flatMap(List::stream).anyMatch(Exprs::containsVolatile);
        return new SourceEntry(optimizer, List.of(row), reads, new ValuesScan(rows, row), rows.size(), isVolatile);
    }

    public static SourceEntry functions(
            Optimizer optimizer, List<FunctionScan> functions, @Nullable FromRow ordinality, List<Expr> reads) {
        List<FromRow> rows =
                new ArrayList<>(functions.stream().map(FunctionScan::row).toList());
        RowSource source = functions.get(0);
        if (ordinality != null || functions.size() > 1) {
            rows.add(ordinality == null ? new FromRow() : ordinality);
            source = new Lockstep(functions, rows.get(rows.size() - 1));
        }
        boolean isVolatile =
                functions.stream().flatMap(each -> each.arguments().stream()).anyMatch(Exprs::containsVolatile);
        if (isVolatile || !functions.stream().allMatch(FunctionScan::isSeries)) {
            NodeInput input = new NodeInput(source, new FromRows(rows), Exprs.rowsOf(reads.stream()));
            source = new MaterializeNode(optimizer.state, input, false);
        }
        double tuples =
                functions.stream().mapToDouble(FunctionScan::expectedRows).max().orElseThrow();
        return new SourceEntry(optimizer, rows, reads, source, tuples, isVolatile);
    }

    @Override
    public void keep() {
        isFiller = false;
    }

    @Override
    List<Path> paths(Request request) {
        PathCost cost = isFunction
                ? new PathCost(Costs.OPERATOR, Costs.OPERATOR, 0)
                : new PathCost(0, tuples == 1 ? 0 : Costs.OPERATOR * tuples, 0);
        LockFootprint footprint = LockFootprint.visiting(tuples == 1 && !isFunction ? "" : optimizer.label(this));
        Path path = filtered(Path.of(tuples, cost, footprint, () -> source), request.conditions(), Costs.TUPLE);
        return List.of(isFunction ? path.withRescan(new PathCost(0, path.cost().run(), 0)) : path);
    }

    @Override
    double tuples() {
        return tuples;
    }

    @Override
    Distinct distinct(int column) {
        return isFunction ? super.distinct(column) : Distinct.exactly(tuples);
    }

    @Override
    boolean isVolatile() {
        return isVolatile;
    }
}
