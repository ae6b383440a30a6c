package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.access.OrderKey;
import io.tuplock.internal.sql.exec.AggregateNode;
import io.tuplock.internal.sql.exec.FirstRows;
import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.Negation;
import io.tuplock.internal.sql.expr.NullTest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds min and max at the ends of indexes, so that no other row is read. Mirrors planagg.c. */
final class Extremes {
    private static final Set<String> LEAST = Set.of("min", "bool_and", "every");
    private static final Set<String> GREATEST = Set.of("max", "bool_or");

    private Extremes() {}

    /** A path to the rows that hold them, if the block's one entry has an order for each of its aggregates. */
    static Optional<Path> path(Optimizer optimizer, QueryBlock block, List<AggregateNode.Call> calls) {
        if (calls.isEmpty() || !calls.stream().allMatch(Extremes::isExtreme)) {
            return Optional.empty();
        }
        List<Path> scans = new ArrayList<>();
        double cost = 0;
        for (AggregateNode.Call call : calls) {
            Optional<Path> scan = scan(optimizer, block, call, false).or(() -> scan(optimizer, block, call, true));
            if (scan.isEmpty()) {
                return scan;
            }
            scans.add(scan.get());
            cost += scan.get().cost().fraction(1, scan.get().rows());
        }
        Path all = Path.append(
                scans, () -> new FirstRows(scans.stream().map(Path::build).toList()));
        return Optional.of(Path.of(0, new PathCost(cost, cost, all.cost().disabled()), all.footprint(), all.node()));
    }

    private static boolean isExtreme(AggregateNode.Call call) {
        return (LEAST.contains(call.name()) || GREATEST.contains(call.name()))
                && call.filter() instanceof Constant
                && call.filter().holds()
                && call.arguments().size() == 1
                && !call.arguments().get(0).isVolatile()
                && !call.arguments().get(0).runsQuery();
    }

    private static Optional<Path> scan(
            Optimizer optimizer, QueryBlock block, AggregateNode.Call call, boolean nullsFlipped) {
        Expr value = call.arguments().get(0);
        boolean descending = GREATEST.contains(call.name());
        JoinSearch search = new JoinSearch(
                optimizer,
                new JoinTree.Inner(List.of(block.from()), List.of(new Negation(new NullTest(value)))),
                List.of(new OrderKey(value, descending, descending != nullsFlipped)),
                1,
                block::outputs);
        return search.quickestInOrder();
    }
}
