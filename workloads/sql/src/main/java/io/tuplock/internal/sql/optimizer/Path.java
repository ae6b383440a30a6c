package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.access.Costs;
import io.tuplock.internal.sql.access.OrderKey;
import io.tuplock.internal.sql.exec.RowSource;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One way to get some rows. Nodes are made only for the path that is chosen.
 *
 * @param rescan what a second reading costs, if less than the first
 */
record Path(
        double rows,
        PathCost cost,
        @Nullable PathCost rescan,
        List<OrderKey> order,
        LockFootprint footprint,
        Supplier<RowSource> node) {
    static Path of(double rows, PathCost cost, LockFootprint footprint, Supplier<RowSource> node) {
        return new Path(rows, cost, null, List.of(), footprint, node);
    }

    /** One path after another. */
    static Path append(List<Path> parts, Supplier<RowSource> node) {
        double rows = 0;
        double total = 0;
        int disabled = 0;
        StringBuilder visit = new StringBuilder("append ");
        StringBuilder effects = new StringBuilder();
        for (Path part : parts) {
            rows += part.rows;
            total += part.cost.total() + (parts.size() > 1 ? part.rows * Costs.TUPLE / 2 : 0);
            disabled += part.cost.disabled();
            visit.append(part.footprint.visit());
            effects.append(part.footprint.effects());
        }
        LockFootprint footprint = new LockFootprint(
                visit.toString(),
                effects.toString(),
                parts.stream().anyMatch(part -> part.footprint.acts()),
                parts.stream().allMatch(part -> part.footprint.isRepeatable()),
                parts.stream().anyMatch(part -> part.footprint.reruns()),
                false);
        return of(
                PathCost.rows(rows),
                new PathCost(parts.isEmpty() ? 0 : parts.get(0).cost.startup(), total, disabled),
                footprint,
                node);
    }

    /** Paths that are each in one order, read side by side. */
    static Path merge(List<Path> parts, List<OrderKey> order, Supplier<RowSource> node) {
        Path whole = append(parts, node);
        double startup = parts.stream().mapToDouble(path -> path.cost.startup()).sum();
        double comparing = 2 * Costs.OPERATOR * Math.log(parts.size()) / Math.log(2);
        PathCost cost = new PathCost(startup, whole.cost.total(), whole.cost.disabled())
                .plus(comparing * parts.size(), comparing * whole.rows);
        return of(whole.rows, cost, whole.footprint.reordered("merged"), node).inOrder(order);
    }

    RowSource build() {
        return node.get();
    }

    PathCost again() {
        return rescan == null ? cost : rescan;
    }

    Path withRescan(PathCost cheaper) {
        return new Path(rows, cost, cheaper, order, footprint, node);
    }

    Path inOrder(List<OrderKey> keys) {
        return new Path(rows, cost, rescan, keys, footprint, node);
    }

    Path costing(PathCost other) {
        return new Path(rows, other, rescan, order, footprint, node);
    }

    Path with(LockFootprint other) {
        return new Path(rows, cost, rescan, order, other, node);
    }

    /** The same path, with a node on top that PostgreSQL does not have and that costs nothing. */
    Path through(UnaryOperator<RowSource> top) {
        return new Path(rows, cost, rescan, order, footprint, () -> top.apply(build()));
    }

    /** The same rows in the same order, through one more node. */
    Path under(PathCost whole, UnaryOperator<RowSource> top) {
        return new Path(rows, whole, null, order, footprint, () -> top.apply(build()));
    }

    /** The same, if that node keeps the rows. */
    Path keptBy(PathCost whole, UnaryOperator<RowSource> top) {
        return under(whole, top).with(footprint.kept()).withRescan(new PathCost(0, Costs.OPERATOR * rows, 0));
    }
}
