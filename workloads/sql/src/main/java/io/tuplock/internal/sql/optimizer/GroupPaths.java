package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.access.Costs;
import io.tuplock.internal.sql.access.OrderKey;
import io.tuplock.internal.sql.exec.AggregateNode;
import io.tuplock.internal.sql.exec.FilterNode;
import io.tuplock.internal.sql.exec.GroupNode;
import io.tuplock.internal.sql.exec.Groups;
import io.tuplock.internal.sql.exec.NodeInput;
import io.tuplock.internal.sql.exec.RowSource;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The ways to bring rows with equal keys together. They give the groups in different orders. */
final class GroupPaths {

    private final Optimizer optimizer;
    private final List<Expr> keys;
    private final double groups;
    private final Function<RowSource, NodeInput> input;
    private final QueryBlock.Aggregation by;

    GroupPaths(Optimizer optimizer, QueryBlock.Aggregation by, double groups, Function<RowSource, NodeInput> input) {
        this.optimizer = optimizer;
        this.keys = by.keys();
        this.by = by;
        this.groups = groups;
        this.input = input;
    }

    /** For the first row of each group. */
    GroupPaths(Optimizer optimizer, List<Expr> keys, double groups, Function<RowSource, NodeInput> input) {
        this(optimizer, new QueryBlock.Aggregation(keys, List.of(), new FromRow(), List.of()), groups, input);
    }

    static List<OrderKey> ascending(List<Expr> keys) {
        return keys.stream().map(key -> new OrderKey(key, false, false)).toList();
    }

    /** An order that brings equal keys together, and agrees with the query's own as far as it can. */
    static List<OrderKey> orderFor(List<Expr> keys, List<OrderKey> wanted) {
        List<OrderKey> order = new ArrayList<>(wanted.stream()
                .takeWhile(key -> Exprs.containsAll(keys, List.of(key.value())))
                .toList());
        List<Expr> placed = order.stream().map(OrderKey::value).toList();
        order.addAll(ascending(keys.stream()
                .filter(key -> !Exprs.containsAll(placed, List.of(key)))
                .toList()));
        return order;
    }

    List<Path> distinct(Path path) {
        return List.of(sorted(path, 0), hashed(path));
    }

    /** Aggregates without keys. */
    Path whole(Path path) {
        return Path.of(
                1,
                path.cost().blocking(perRow() * path.rows(), Costs.TUPLE),
                reading(path).kept().ofOneRow(),
                () -> node(path, Groups.SORTED));
    }

    Path sorted(Path path, double perGroup) {
        PathCost cost = path.cost()
                .sorted(path.rows(), path.rows())
                .unless(optimizer.isOn("enable_sort"))
                .plus(0, perRow() * path.rows() + perGroup * groups);
        return Path.of(groups, cost, reading(path).kept().reordered("sorted"), () -> node(path, Groups.SORTED))
                .inOrder(ascending(keys));
    }

    /** For a path that has equal keys together already. */
    Path presorted(Path path, double perGroup) {
        return Path.of(
                        groups,
                        path.cost().plus(0, perRow() * path.rows() + perGroup * groups),
                        reading(path).reordered("sorted"),
                        () -> having(new GroupNode(
                                optimizer.state, input.apply(path.build()), keys, by.calls(), by.results())))
                .inOrder(path.order());
    }

    Path hashed(Path path) {
        PathCost cost = path.cost()
                .blocking(perRow() * path.rows(), Costs.TUPLE * groups)
                .unless(optimizer.isOn("enable_hashagg"));
        return Path.of(groups, cost, reading(path).kept().reordered("hashed"), () -> node(path, (int) groups));
    }

    private double perRow() {
        return Costs.OPERATOR * (keys.size() + by.calls().size());
    }

    /** An array or a string keeps the order of the rows that it is made of, unless the call sorts them. */
    private LockFootprint reading(Path path) {
        LockFootprint footprint = path.footprint()
                .testing(keys)
                .testing(by.calls().stream()
                        .flatMap(AggregateNode.Call::expressions)
                        .toList());
        boolean keepsOrder = by.calls().stream()
                .anyMatch(call -> call.name().endsWith("_agg")
                        && !call.distinct()
                        && call.arguments().size() == (call.name().equals("string_agg") ? 2 : 1));
        return keepsOrder && optimizer.actsOnRows() ? footprint.choosing() : footprint;
    }

    private RowSource node(Path path, int strategy) {
        return having(new AggregateNode(
                optimizer.state, input.apply(path.build()), keys, strategy, by.calls(), by.results()));
    }

    private RowSource having(RowSource source) {
        return FilterNode.perRow(optimizer.state, source, by.having());
    }
}
