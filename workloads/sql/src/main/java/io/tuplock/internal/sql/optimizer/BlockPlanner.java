package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.access.Costs;
import io.tuplock.internal.sql.access.OrderKey;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.exec.AggregateNode;
import io.tuplock.internal.sql.exec.ComputeNode;
import io.tuplock.internal.sql.exec.FilterNode;
import io.tuplock.internal.sql.exec.FromRows;
import io.tuplock.internal.sql.exec.FunctionScan;
import io.tuplock.internal.sql.exec.Groups;
import io.tuplock.internal.sql.exec.JoinKind;
import io.tuplock.internal.sql.exec.JoinNode;
import io.tuplock.internal.sql.exec.Lockstep;
import io.tuplock.internal.sql.exec.NestedLoop;
import io.tuplock.internal.sql.exec.NodeInput;
import io.tuplock.internal.sql.exec.Projection;
import io.tuplock.internal.sql.exec.QueryNode;
import io.tuplock.internal.sql.exec.RowLocker;
import io.tuplock.internal.sql.exec.RowSource;
import io.tuplock.internal.sql.exec.SelectNode;
import io.tuplock.internal.sql.exec.SortNode;
import io.tuplock.internal.sql.expr.ColumnValue;
import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.model.SqlState;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Plans what follows a SELECT's joins: grouping, set-returning functions, DISTINCT, the sort, the locks and the limit. */
final class BlockPlanner {
    /** The share of the rows that PostgreSQL expects a LIMIT or OFFSET to come to if it does not know the number. */
    private static final double UNKNOWN_LIMIT = 0.1;

    final List<Path> paths;
    private final Optimizer optimizer;
    private final QueryBlock block;
    private final double wanted;
    private final JoinSearch search;

    /** The targets that are evaluated before the sort, and where their values are then found. */
    private final Map<Expr, Expr> computed = new LinkedHashMap<>();

    private Rel rel;

    /** @param wanted see {@link PathCost#fraction} */
    BlockPlanner(Optimizer optimizer, QueryBlock block, double wanted) {
        this.optimizer = optimizer;
        this.block = block;
        this.wanted = wanted;
        QueryBlock.Aggregation aggregation = block.aggregation();
        boolean plain = aggregation == null
                && block.distinct().isEmpty()
                && block.setFunctions().isEmpty();
        double limit = rowsRead();
        List<OrderKey> order =
                aggregation != null ? GroupPaths.ascending(aggregation.keys()) : plain ? block.order() : List.of();
        search =
                new JoinSearch(optimizer, block.from(), order, !plain ? 0 : limit > 0 ? limit : wanted, block::outputs);
        checkMarks();
        rel = search.result;
        if (aggregation != null) {
            aggregate(aggregation);
        }
        if (!block.setFunctions().isEmpty()) {
            expand();
        }
        if (!block.order().isEmpty() || !block.distinct().isEmpty()) {
            compute();
            List<OrderKey> keys = (plain ? search.order : block.order())
                    .stream()
                            .map(key -> new OrderKey(value(key.value()), key.descending(), key.nullsFirst()))
                            .toList();
            distinct(keys);
            sort(keys, limit >= 1 ? limit : Double.MAX_VALUE);
        }
        paths = block.marks().isEmpty() && !block.isLimited()
                ? rel.paths
                : rel.paths.stream().map(this::lockedAndLimited).toList();
    }

    Path cheapest() {
        return Optimizer.cheapest(paths, wanted);
    }

    CommonTable.Planned best(boolean orderMatters) {
        Path path = optimizer.choose(paths, wanted, orderMatters);
        return new CommonTable.Planned(top(path), path.rows(), block);
    }

    /** PostgreSQL locks the rows of partitions after those of the other tables. */
    QueryNode top(Path path) {
        RowSource source = path.build();
        List<RowLocker.Mark> marks = block.marks().stream()
                .sorted(Comparator.comparing(mark -> mark.table().hasParts()))
                .map(mark -> new RowLocker.Mark(
                        mark.table().table,
                        mark.table().row,
                        mark.clause().mode(),
                        mark.clause().policy()))
                .toList();
        return new SelectNode(
                source,
                new Projection(
                        optimizer.state,
                        block.names(),
                        block.targets().stream().map(this::value).toList()),
                marks.isEmpty() ? null : new RowLocker(optimizer.state, rel.input(source), marks),
                block.limits());
    }

    private void checkMarks() {
        for (QueryBlock.LockedTable mark : block.marks()) {
            if ((search.problem.entriesOf(mark.table().rows()) & search.problem.nullable()) != 0) {
                throw Errors.error(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "%s cannot be applied to the nullable side of an outer join",
                        mark.clause().clause());
            }
        }
    }

    /** Replaces every path by what a further step makes of it. */
    private void step(List<FromRow> added, Function<Path, List<Path>> step) {
        rel.reads(block.outputs()
                .filter(each -> each.rows().stream().anyMatch(this::isOuter))
                .map(this::outerPart)
                .toList());
        Rel next = rel.extended(added);
        rel.paths.forEach(path -> step.apply(path).forEach(next::add));
        rel = next;
    }

    private Expr outerPart(Expr expression) {
        return Exprs.reading(expression.rows().stream().filter(this::isOuter).toList());
    }

    private boolean isOuter(FromRow row) {
        return !search.result.fromRows.contains(row)
                && (block.aggregation() == null || row != block.aggregation().results())
                && block.setFunctions().stream().noneMatch(function -> function.row() == row);
    }

    private void aggregate(QueryBlock.Aggregation by) {
        Rel input = rel;
        GroupPaths.Grouper grouper = (source, strategy) -> FilterNode.perRow(
                optimizer.state,
                new AggregateNode(optimizer.state, input.input(source), by.keys(), strategy, by.calls(), by.results()),
                by.having());
        double perRow = Costs.OPERATOR * by.calls().size();
        GroupPaths groups = new GroupPaths(optimizer, by.keys(), search.selectivity.groups(by.keys(), input.rows));
        step(List.of(by.results()), path -> {
            if (by.keys().isEmpty()) {
                PathCost cost = path.cost().blocking(perRow * path.rows(), Costs.TUPLE);
                return List.of(Path.of(
                        1, cost, path.footprint().kept().ofOneRow(), () -> grouper.over(path.build(), Groups.SORTED)));
            }
            Path sorted = groups.sorted(
                    path,
                    search.problem.equivalences.satisfies(path.order(), search.order),
                    perRow,
                    Costs.TUPLE,
                    grouper);
            return by.calls().stream().anyMatch(AggregateNode.Call::distinct)
                    ? List.of(sorted)
                    : List.of(sorted, groups.hashed(path, perRow, grouper));
        });
    }

    private void expand() {
        Rel input = rel;
        List<FunctionScan> functions = block.setFunctions();
        List<FromRow> rows = functions.stream().map(FunctionScan::row).toList();
        double each = PathCost.rows(
                functions.stream().mapToDouble(FunctionScan::expectedRows).max().orElseThrow());
        NodeInput calls = new NodeInput(new Lockstep(functions, new FromRow()), new FromRows(rows), List.of());
        step(
                rows,
                path -> List.of(Path.of(
                        path.rows() * each,
                        path.cost().plus(0, Costs.TUPLE * path.rows() * each / 2),
                        path.footprint().expanded(),
                        () -> new NestedLoop(
                                optimizer.state,
                                new JoinNode.Join(
                                        JoinKind.INNER, input.input(path.build()), calls, List.of(), List.of(), false),
                                List.of()))));
    }

    /**
     * A volatile key is evaluated once. PostgreSQL puts off other volatile targets until after the sort, and subqueries
     * too if a LIMIT may spare some. Mirrors make_sort_input_target.
     */
    private void compute() {
        FromRow row = new FromRow();
        for (Expr target : block.targets()) {
            boolean isKey =
                    block.distinct().contains(target) || block.order().stream().anyMatch(key -> key.value() == target);
            boolean locksEarly = !block.isLimited() && Exprs.containsLocking(target) && !Exprs.containsVolatile(target);
            if ((isKey && (target.isVolatile() || target.runsQuery())) || locksEarly) {
                computed.putIfAbsent(target, new ColumnValue(row, computed.size(), target.type()));
            }
        }
        if (!computed.isEmpty()) {
            List<Expr> expressions = List.copyOf(computed.keySet());
            step(
                    List.of(row),
                    path -> List.of(path.under(path.cost(), source -> new ComputeNode(source, expressions, row))));
        }
    }

    private Expr value(Expr target) {
        return computed.getOrDefault(target, target);
    }

    /** DISTINCT ON keeps the first row of each group in the query's order. */
    private void distinct(List<OrderKey> order) {
        if (block.distinct().isEmpty()) {
            return;
        }
        boolean choosesRow = !block.distinct().containsAll(block.targets());
        if (choosesRow) {
            sort(order, Double.MAX_VALUE);
        }
        Rel input = rel;
        List<Expr> keys = block.distinct().stream().map(this::value).toList();
        boolean grouped = block.aggregation() != null || !block.setFunctions().isEmpty();
        step(List.of(), path -> {
            double groups = grouped ? path.rows() : search.selectivity.groups(block.distinct(), path.rows());
            List<Path> both = new GroupPaths(optimizer, keys, groups).distinct(path, input::input);
            return choosesRow ? both.subList(0, 1) : both;
        });
    }

    private void sort(List<OrderKey> order, double bound) {
        if (block.order().isEmpty()) {
            return;
        }
        Rel input = rel;
        step(List.of(), path -> {
            Path ordered = search.problem.equivalences.satisfies(path.order(), order)
                    ? path
                    : sorted(optimizer, input, path, order, bound);
            return List.of(ordered.inOrder(order).with(ordered.footprint().reordered("ordered")));
        });
    }

    static Path sorted(Optimizer optimizer, Rel rel, Path path, List<OrderKey> order, double bound) {
        PathCost cost = path.cost().sorted(path.rows(), bound).unless(optimizer.isOn("enable_sort"));
        return path.keptBy(
                        cost,
                        source -> new SortNode(
                                optimizer.state,
                                rel.input(source)
                                        .reading(order.stream()
                                                .map(OrderKey::value)
                                                .toList()),
                                order))
                .inOrder(order);
    }

    /** How many rows the limit lets be read, in the terms of {@link PathCost#fraction}. */
    private double rowsRead() {
        Expr limit = block.limits().limit();
        if (limit instanceof Constant && limit.value() == null) {
            return 0;
        }
        return limit instanceof Constant && block.limits().offset() instanceof Constant offset
                ? Math.max(1, (double) limit.integer() + (double) offset.integer())
                : UNKNOWN_LIMIT;
    }

    private Path lockedAndLimited(Path path) {
        PathCost cost = path.cost().plus(0, block.marks().isEmpty() ? 0 : Costs.TUPLE * path.rows());
        double read = rowsRead();
        double rows =
                read <= 0 ? path.rows() : Math.min(path.rows(), read < 1 ? PathCost.rows(read * path.rows()) : read);
        LockFootprint footprint = path.footprint();
        if (!block.marks().isEmpty() || optimizer.state.write() != null) {
            footprint = footprint.acting(block.marks().isEmpty() || !block.isLimited());
        }
        return Path.of(
                rows,
                new PathCost(cost.startup(), cost.fraction(rows, path.rows()), cost.disabled()),
                read == 1 ? footprint.ofOneRow() : footprint,
                path.node());
    }
}
