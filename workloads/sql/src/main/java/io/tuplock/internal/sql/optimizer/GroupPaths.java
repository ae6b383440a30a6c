package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.access.Costs;
import io.tuplock.internal.sql.access.OrderKey;
import io.tuplock.internal.sql.exec.AggregateNode;
import io.tuplock.internal.sql.exec.Groups;
import io.tuplock.internal.sql.exec.NodeInput;
import io.tuplock.internal.sql.exec.RowSource;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import java.util.List;
import java.util.function.Function;

/** The two ways to bring rows with equal keys together. They give the groups in different orders. */
final class GroupPaths {
    /** Makes the node, given its input and its {@linkplain Groups#SORTED strategy}. */
    @FunctionalInterface
    interface Grouper {
        RowSource over(RowSource source, int strategy);
    }

    private final Optimizer optimizer;
    private final List<Expr> keys;
    private final double groups;

    GroupPaths(Optimizer optimizer, List<Expr> keys, double groups) {
        this.optimizer = optimizer;
        this.keys = keys;
        this.groups = groups;
    }

    static List<OrderKey> ascending(List<Expr> keys) {
        return keys.stream().map(key -> new OrderKey(key, false, false)).toList();
    }

    /** The first row of each group. */
    List<Path> distinct(Path path, Function<RowSource, NodeInput> input) {
        Grouper grouper = (source, strategy) ->
                new AggregateNode(optimizer.state, input.apply(source), keys, strategy, List.of(), new FromRow());
        return List.of(sorted(path, false, 0, 0, grouper), hashed(path, 0, grouper));
    }

    Path sorted(Path path, boolean presorted, double perRow, double perGroup, Grouper grouper) {
        PathCost input = presorted
                ? path.cost()
                : path.cost().sorted(path.rows(), path.rows()).unless(optimizer.isOn("enable_sort"));
        PathCost cost = input.plus(0, (Costs.OPERATOR * keys.size() + perRow) * path.rows() + perGroup * groups);
        return Path.of(
                        groups,
                        cost,
                        path.footprint().kept().reordered("sorted"),
                        () -> grouper.over(path.build(), Groups.SORTED))
                .inOrder(ascending(keys));
    }

    Path hashed(Path path, double perRow, Grouper grouper) {
        PathCost cost = path.cost()
                .blocking((Costs.OPERATOR * keys.size() + perRow) * path.rows(), Costs.TUPLE * groups)
                .unless(optimizer.isOn("enable_hashagg"));
        return Path.of(
                groups,
                cost,
                path.footprint().kept().reordered("hashed"),
                () -> grouper.over(path.build(), (int) groups));
    }
}
