package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.access.Costs;
import io.tuplock.internal.sql.access.OrderKey;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.exec.AggregateNode;
import io.tuplock.internal.sql.exec.ComputeNode;
import io.tuplock.internal.sql.exec.FromRows;
import io.tuplock.internal.sql.exec.FunctionScan;
import io.tuplock.internal.sql.exec.IncrementalSort;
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
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** Plans what follows a SELECT's joins: grouping, set-returning functions, DISTINCT, the sort, the locks and the limit. */
final class BlockPlanner {
    /** The share of the rows that PostgreSQL expects a LIMIT or OFFSET to come to if it does not know the number. */
    private static final double UNKNOWN_LIMIT = 0.1;

    final List<Path> paths;

    /** The same paths before the locks and the limit. */
    private final List<Path> projected;

    private final Optimizer optimizer;
    private final QueryBlock block;
    private final double wanted;
    private final JoinSearch search;

    /** The targets that are evaluated before the sort, and where their values are then found. */
    private final Map<Expr, Expr> computed = new LinkedHashMap<>();

    private Rel rel;

    /** Whether its rows go to the client. That is known only once it has paths. */
    boolean onlyShown;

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
        List<OrderKey> order = scanOrder();
        search = new JoinSearch(
                optimizer,
                block.marks().isEmpty() ? JoinRemoval.applied(block.from(), block::outputs) : block.from(),
                order,
                !plain && order.isEmpty() ? 0 : limit > 0 ? limit : wanted,
                block::outputs);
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
            distinct();
            if (!block.order().isEmpty()) {
                sort(
                        block.aggregation() == null && block.setFunctions().isEmpty()
                                ? search.order.stream()
                                        .filter(block.order()::contains)
                                        .toList()
                                : block.order(),
                        limit >= 1 ? limit : Double.MAX_VALUE);
            }
        }
        List<Expr> targets = block.targets().stream().map(this::value).toList();
        projected = rel.paths.stream()
                .map(path -> path.with(path.footprint().testing(targets)))
                .toList();
        paths = projected.stream()
                .map(path -> block.marks().isEmpty() && !block.isLimited() ? path : lockedAndLimited(path))
                .toList();
    }

    /** The order that the first step after the joins can use. */
    private List<OrderKey> scanOrder() {
        if (block.aggregation() != null) {
            return GroupPaths.orderFor(block.aggregation().keys(), block.order());
        }
        return block.setFunctions().isEmpty() ? distinctOrder() : List.of();
    }

    /** ORDER BY, and then any keys of DISTINCT that it lacks. */
    private List<OrderKey> distinctOrder() {
        List<OrderKey> order = GroupPaths.orderFor(block.distinct(), block.order());
        return order.size() > block.order().size() ? order : block.order();
    }

    /** How many different rows it seems to give. */
    double groups() {
        double rows = paths.get(0).rows();
        return block.aggregation() == null
                        && block.distinct().isEmpty()
                        && block.setFunctions().isEmpty()
                ? search.selectivity.groups(block.targets(), rows)
                : rows;
    }

    Path cheapest() {
        return Optimizer.cheapest(paths, wanted);
    }

    /** If it locks rows or chooses them for something that acts, its paths are told apart by how they give it those rows. */
    CommonTable.Planned best(boolean orderMatters) {
        boolean takesInOrder = !block.marks().isEmpty() || (block.isLimited() && optimizer.actsOnRows());
        List<Path> compared = takesInOrder
                ? projected.stream()
                        .map(path -> lockedAndLimited(path).with(path.footprint()))
                        .toList()
                : paths;
        optimizer.addCost(compared, wanted);
        // PostgreSQL has dropped the dearer paths before it adds the cost of the locks, which would hide a difference.
        Path path = optimizer.choose(block.isLimited() ? compared : projected, wanted, orderMatters || takesInOrder);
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
        GroupPaths groups = new GroupPaths(optimizer, by, search.selectivity.groups(by.keys(), rel.rows), rel::input);
        if (by.keys().isEmpty()) {
            if (search.problem.entries.size() == 1) {
                Extremes.path(optimizer, block, by.calls()).ifPresent(rel.paths::add);
            }
            step(List.of(by.results()), path -> List.of(groups.whole(path)));
            return;
        }
        Rel input = rel;
        step(List.of(by.results()), path -> {
            Path sorted = comesInOrder(path, search.order)
                    ? groups.presorted(inOrder(input, path, search.order, Double.MAX_VALUE, false), Costs.TUPLE)
                    : groups.sorted(path, Costs.TUPLE);
            return by.calls().stream().anyMatch(AggregateNode.Call::distinct)
                    ? List.of(sorted)
                    : List.of(sorted, groups.hashed(path));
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
                        path.footprint()
                                .testing(functions.stream()
                                        .flatMap(function -> function.arguments().stream())
                                        .toList())
                                .expanded(),
                        () -> new NestedLoop(
                                optimizer.state,
                                new JoinNode.Join(
                                        JoinKind.INNER, input.input(path.build()), calls, List.of(), List.of(), false),
                                List.of(),
                                false))));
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
                    path -> List.of(path.under(path.cost(), source -> new ComputeNode(source, expressions, row))
                            .with(path.footprint().testing(expressions))));
        }
    }

    private Expr value(Expr target) {
        return computed.getOrDefault(target, target);
    }

    /** DISTINCT ON keeps the first row of each group in the query's order. */
    private void distinct() {
        if (block.distinct().isEmpty()) {
            return;
        }
        List<Expr> keys = block.distinct().stream().map(this::value).toList();
        boolean grouped = block.aggregation() != null || !block.setFunctions().isEmpty();
        List<OrderKey> order = overValues(grouped ? distinctOrder() : search.order);
        boolean choosesRow = !block.distinct().containsAll(block.targets());
        Rel input = rel;
        step(List.of(), path -> {
            double count = grouped ? path.rows() : search.selectivity.groups(block.distinct(), path.rows());
            GroupPaths groups = new GroupPaths(optimizer, keys, count, input::input);
            Path sorted = groups.presorted(inOrder(input, path, order, Double.MAX_VALUE, choosesRow), 0);
            return choosesRow ? List.of(sorted) : List.of(sorted, groups.hashed(path));
        });
    }

    private List<OrderKey> overValues(List<OrderKey> order) {
        return order.stream()
                .map(key -> new OrderKey(value(key.value()), key.descending(), key.nullsFirst()))
                .toList();
    }

    private void sort(List<OrderKey> written, double bound) {
        List<OrderKey> order = overValues(written);
        Rel input = rel;
        step(List.of(), path -> {
            Path ordered = inOrder(input, path, order, bound, true);
            return List.of(ordered.with(ordered.footprint().reordered("ordered")));
        });
    }

    /** Whether it needs no sort, or one that reads only a few rows ahead. */
    private boolean comesInOrder(Path path, List<OrderKey> order) {
        int presorted = search.problem.equivalences.commonKeys(path.order(), order);
        return presorted == order.size() || (presorted > 0 && optimizer.isOn("enable_incremental_sort"));
    }

    /** Whether it locks the rows that it has sorted, or gives them to something that acts on them. */
    private boolean orderDecidesLocks() {
        return !block.marks().isEmpty()
                || (!onlyShown && optimizer.actsOnRows())
                || block.targets().stream()
                        .anyMatch(target -> !computed.containsKey(target)
                                && (Exprs.containsVolatile(target) || Exprs.containsLocking(target)));
    }

    /** @param tiesShow whether the order of rows with equal keys shows in what the step gives */
    private Path inOrder(Rel input, Path path, List<OrderKey> order, double bound, boolean tiesShow) {
        BooleanSupplier tiesMatter = () -> tiesShow && orderDecidesLocks();
        int presorted = search.problem.equivalences.commonKeys(path.order(), order);
        if (presorted == order.size()) {
            return path.inOrder(order);
        } else if (!comesInOrder(path, order)) {
            return sorted(optimizer, input, path, order, bound, tiesMatter);
        }
        double groups = search.selectivity.groups(
                order.stream().limit(presorted).map(OrderKey::value).toList(), Math.max(2, path.rows()));
        return path.under(
                        path.cost().sortedInGroups(path.rows(), groups, bound),
                        source -> new IncrementalSort(
                                optimizer.state, input.input(source), order, presorted, tiesMatter.getAsBoolean()))
                .inOrder(order);
    }

    static Path sorted(Optimizer optimizer, Rel rel, Path path, List<OrderKey> order, double bound) {
        return sorted(optimizer, rel, path, order, bound, optimizer::actsOnRows);
    }

    private static Path sorted(
            Optimizer optimizer, Rel rel, Path path, List<OrderKey> order, double bound, BooleanSupplier tiesMatter) {
        PathCost cost = path.cost().sorted(path.rows(), bound).unless(optimizer.isOn("enable_sort"));
        List<Expr> keys = order.stream().map(OrderKey::value).toList();
        return path.with(path.footprint().testing(keys))
                .keptBy(
                        cost,
                        source -> new SortNode(
                                optimizer.state, rel.input(source).reading(keys), order, tiesMatter.getAsBoolean()))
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
        if (!block.marks().isEmpty()) {
            footprint = footprint.acting(!block.isLimited());
        } else if (optimizer.actsOnRows()) {
            footprint = footprint.choosing();
        }
        return Path.of(
                rows,
                new PathCost(cost.startup(), cost.fraction(rows, path.rows()), cost.disabled()),
                read == 1 ? footprint.ofOneRow() : footprint,
                path.node());
    }
}
