package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.access.Costs;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.exec.Groups;
import io.tuplock.internal.sql.exec.NodeInput;
import io.tuplock.internal.sql.exec.RowSource;
import io.tuplock.internal.sql.exec.SetOpNode;
import io.tuplock.internal.sql.expr.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The two ways to compare the rows of a set operation's branches: by sorting and by hashing. They differ in order. */
final class SetOpPaths {
    /**
     * One branch.
     *
     * @param inOrder what its rows cost in the order of its columns
     * @param groups how many different rows it seems to have
     */
    record Input(Path path, PathCost inOrder, double groups) {}

    private final Optimizer optimizer;
    private final List<Expr> columns;
    private final Function<RowSource, NodeInput> input;

    SetOpPaths(Optimizer optimizer, List<Expr> columns, Function<RowSource, NodeInput> input) {
        this.optimizer = optimizer;
        this.columns = columns;
        this.input = input;
    }

    /** PostgreSQL sorts all the rows, or merges branches that are each in order. Both give the same rows in the same order. */
    List<Path> union(List<Input> inputs, Path appended) {
        GroupPaths groups = new GroupPaths(optimizer, columns, appended.rows(), input);
        Path sorted = groups.sorted(appended, 0);
        List<Path> ordered =
                inputs.stream().map(each -> each.path.costing(each.inOrder)).toList();
        PathCost merged = Path.merge(ordered, sorted.order(), appended.node())
                .cost()
                .plus(0, Costs.OPERATOR * columns.size() * appended.rows());
        return survivors(merged.beats(sorted.cost()) ? sorted.costing(merged) : sorted, groups.hashed(appended));
    }

    /** INTERSECT or EXCEPT. PostgreSQL compares two sides at a time, and the last comparison decides the order. */
    List<Path> compared(Query.SetOperator operator, boolean all, List<Input> inputs, LockFootprint footprint) {
        boolean intersect = operator == Query.SetOperator.INTERSECT;
        Input left = inputs.get(0);
        List<Path> toRead = new ArrayList<>(List.of(left.path));
        List<Path> paths = List.of();
        for (Input right : inputs.subList(1, inputs.size())) {
            // INTERSECT first reads the side that seems to have fewer groups, and the other only if that has rows.
            boolean swaps = intersect && right.groups < left.groups;
            toRead.add(swaps ? 0 : toRead.size(), right.path);
            double groups = swaps ? right.groups : left.groups;
            double rows = !all ? groups : intersect ? Math.min(left.path.rows(), right.path.rows()) : left.path.rows();
            double comparing = Costs.OPERATOR * columns.size() * (left.path.rows() + right.path.rows());
            Path sorted = Path.of(
                            rows,
                            left.inOrder.beside(right.inOrder).plus(0, comparing + Costs.OPERATOR * rows),
                            footprint.kept().reordered("sorted"),
                            () -> node(intersect, all, toRead, Groups.SORTED))
                    .inOrder(GroupPaths.ascending(columns));
            Path hashed = Path.of(
                    rows,
                    left.path
                            .cost()
                            .beside(right.path.cost())
                            .blocking(comparing, Costs.OPERATOR * rows)
                            .unless(optimizer.isOn("enable_hashagg")),
                    footprint.kept().reordered("hashed"),
                    () -> node(intersect, all, toRead, (int) groups));
            paths = survivors(sorted, hashed);
            left = new Input(Optimizer.cheapest(paths, 0), sorted.cost(), all ? rows : groups);
        }
        return paths;
    }

    private RowSource node(boolean intersect, boolean all, List<Path> toRead, int strategy) {
        List<RowSource> sources = toRead.stream().map(Path::build).toList();
        return new SetOpNode(
                optimizer.state,
                intersect,
                all,
                input.apply(sources.get(0)),
                sources.subList(1, sources.size()),
                columns,
                strategy);
    }

    /**
     * Of two paths that cost about the same, PostgreSQL keeps only the one that has an order, before it looks at the
     * query around them. Both read the same inputs, so the margin for error applies to their difference.
     */
    private static List<Path> survivors(Path sorted, Path hashed) {
        PathCost own = sorted.cost();
        PathCost other = hashed.cost();
        boolean prevails = own.disabled() == other.disabled()
                && isWithinFuzz(own.total(), other.total())
                && isWithinFuzz(own.startup(), other.startup());
        return prevails ? List.of(sorted) : List.of(sorted, hashed);
    }

    private static boolean isWithinFuzz(double cost, double other) {
        return (cost - other) * Optimizer.MARGIN <= (PathCost.FUZZ - 1) * other;
    }
}
