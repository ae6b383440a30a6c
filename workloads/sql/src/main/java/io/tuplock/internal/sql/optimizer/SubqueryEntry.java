package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.access.Costs;
import io.tuplock.internal.sql.access.OrderKey;
import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.exec.Projection;
import io.tuplock.internal.sql.exec.QueryNode;
import io.tuplock.internal.sql.exec.RowSource;
import io.tuplock.internal.sql.exec.SelectNode;
import io.tuplock.internal.sql.exec.SubqueryScan;
import io.tuplock.internal.sql.expr.AnyOf;
import io.tuplock.internal.sql.expr.ColumnValue;
import io.tuplock.internal.sql.expr.CompareExpr;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.Junction;
import io.tuplock.internal.sql.expr.Negation;
import io.tuplock.internal.sql.expr.NullTest;
import io.tuplock.internal.sql.expr.RowComparison;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A subquery in FROM that cannot be merged into the query around it. Conditions move into it where that is safe, and
 * columns that nobody reads are dropped. Both decide which rows it locks.
 */
public final class SubqueryEntry extends RangeEntry {
    private final QueryBlock block;
    private final FromRow row;
    private boolean isBranch;
    private double tuples = 1;
    private @Nullable BlockPlanner planned;

    public SubqueryEntry(Optimizer optimizer, QueryBlock block, FromRow row, List<Expr> reads) {
        super(optimizer, List.of(row), reads);
        this.block = block;
        this.row = row;
    }

    /** A branch of a set operation. */
    static SubqueryEntry branch(Optimizer optimizer, QueryBlock block, FromRow row, List<Expr> reads) {
        SubqueryEntry entry = new SubqueryEntry(optimizer, block, row, reads);
        entry.isBranch = true;
        return entry;
    }

    /** For each row. PostgreSQL drops a scan that only passes rows on, but not one that copies them for a recheck. */
    static double scanCost(Optimizer optimizer, List<Expr> conditions) {
        return conditions.isEmpty() && optimizer.state.write() == null ? 0 : Costs.TUPLE;
    }

    @Override
    List<Path> paths(Request request) {
        List<Expr> inside = new ArrayList<>();
        List<Expr> outside = new ArrayList<>();
        for (Expr condition : request.conditions()) {
            if (canMoveInside(condition)) {
                inside.add(overTargets(condition));
            } else {
                outside.add(condition);
            }
        }
        QueryBlock narrowed =
                block.filtered(inside).keeping(columnsIn(request.uses().get()));
        BlockPlanner planner = new BlockPlanner(optimizer, narrowed, request.wanted());
        List<Path> paths = new ArrayList<>();
        planned = planner;
        tuples = planner.paths.get(0).rows();
        for (Path path : planner.paths) {
            Path scan =
                    Path.of(path.rows(), path.cost(), path.footprint(), () -> new SubqueryScan(planner.top(path), row));
            paths.add(filtered(
                    scan.inOrder(order()), outside, isBranch && outside.isEmpty() ? 0 : scanCost(optimizer, outside)));
        }
        return paths;
    }

    /**
     * Its rows in an order that needs no sort. PostgreSQL asks a branch of UNION ALL for one only if the branch is a bare
     * list of one entry's columns. Mirrors is_safe_append_member.
     */
    Optional<Path> asBranchInOrder(Request request, List<OrderKey> order) {
        boolean bare = block.from().entries().size() == 1
                && block.from().expressions().findAny().isEmpty();
        return bare ? inOrder(request, order) : Optional.empty();
    }

    /** What its rows cost in an order that the indexes of its tables give. */
    Optional<PathCost> costInOrder(Request request, List<OrderKey> order) {
        boolean readsTables = block.from().entries().stream().allMatch(TableEntry.class::isInstance)
                && block.from().expressions().noneMatch(Expr::runsQuery);
        return readsTables ? inOrder(request, order).map(Path::cost) : Optional.empty();
    }

    private Optional<Path> inOrder(Request request, List<OrderKey> order) {
        boolean plain = block.aggregation() == null
                && block.setFunctions().isEmpty()
                && block.distinct().isEmpty()
                && block.order().isEmpty()
                && !block.isLimited()
                && block.targets().stream().noneMatch(Exprs::containsVolatile);
        if (!plain || !request.conditions().stream().allMatch(this::canMoveInside)) {
            return Optional.empty();
        }
        QueryBlock narrowed = block.filtered(
                        request.conditions().stream().map(this::overTargets).toList())
                .keeping(columnsIn(request.uses().get()));
        List<OrderKey> keys = order.stream()
                .map(key -> new OrderKey(overTargets(key.value()), key.descending(), key.nullsFirst()))
                .toList();
        Function<RowSource, QueryNode> top = source -> new SelectNode(
                source,
                new Projection(optimizer.state, block.names(), narrowed.targets()),
                null,
                SelectNode.Limits.NONE);
        JoinSearch search = new JoinSearch(optimizer, narrowed.from(), keys, 1, narrowed::outputs);
        return search.quickestInOrder()
                .filter(path -> !search.order.isEmpty()) // The query around it does not learn that a key is constant.
                .map(path -> path.under(path.cost(), source -> new SubqueryScan(top.apply(source), row))
                        .inOrder(order));
    }

    /** How many different rows it seems to have, once it has paths. */
    double groups() {
        return Objects.requireNonNull(planned).groups();
    }

    /** Mirrors qual_is_pushdown_safe. */
    private boolean canMoveInside(Expr condition) {
        boolean merges = !block.distinct().isEmpty() || !block.setFunctions().isEmpty();
        if (block.isLimited()
                || (merges && condition.isVolatile())
                || Exprs.parts(condition)
                        .anyMatch(
                                part -> part instanceof Sublink && !part.rows().isEmpty())) {
            return false;
        }
        return columnsIn(Stream.of(condition)).stream()
                .mapToObj(block.targets()::get)
                .allMatch(target -> !Exprs.containsVolatile(target)
                        && !block.expandsRows(target)
                        && (block.distinct().isEmpty() || block.distinct().contains(target)));
    }

    /** The condition, reading the subquery's own rows. It keeps its form, so that an index can serve it. */
    private Expr overTargets(Expr condition) {
        if (condition instanceof CompareExpr test) {
            return new CompareExpr(
                    test.kind(), overTargets(test.left()), overTargets(test.right()), test.operandType());
        } else if (condition instanceof AnyOf any && !any.set().rows().contains(row)) {
            return any.withOperand(overTargets(any.operand()));
        } else if (condition instanceof ColumnValue column && column.row() == row) {
            return block.targets().get(column.column());
        } else if (!condition.rows().contains(row)) {
            return condition;
        }
        List<Expr> operands = condition.inputs().stream().map(this::overTargets).toList();
        if (condition instanceof Junction junction) {
            return new Junction(junction.isAnd(), operands);
        } else if (condition instanceof Negation) {
            return new Negation(operands.get(0));
        } else if (condition instanceof NullTest) {
            return new NullTest(operands.get(0));
        } else if (condition instanceof RowComparison test) {
            return new RowComparison(
                    test.kind(), operands.stream().map(CompareExpr.class::cast).toList());
        }
        int[] columns = columnsIn(Stream.of(condition)).stream().toArray();
        List<Expr> inputs = new ArrayList<>(operands);
        if (inputs.isEmpty()) {
            Arrays.stream(columns).forEach(column -> inputs.add(block.targets().get(column)));
            inputs.add(Exprs.reading(
                    condition.rows().stream().filter(each -> each != row).toList()));
        }
        int ownCost = condition.cost()
                - condition.inputs().stream().mapToInt(Expr::cost).sum();
        @Nullable Object[] values = new Object[block.targets().size()];
        Expr moved = new Expr(condition.type(), ownCost, condition.isVolatile(), inputs) {
            @Override
            public @Nullable Object value() {
                for (int column : columns) {
                    values[column] = block.targets().get(column).value();
                }
                FromRow.Saved given = row.borrow();
                row.set(values);
                Object value = condition.value();
                row.restore(given);
                return value;
            }
        };
        Expression written = condition.written();
        return (written == null || operands.isEmpty() ? moved : moved.writtenAs(written)).shownAs(condition);
    }

    private BitSet columnsIn(Stream<Expr> expressions) {
        return Exprs.columnsIn(expressions, row, block.targets().size());
    }

    /** As much of its ORDER BY as its columns show. A recheck can put a locked row out of that order. */
    private List<OrderKey> order() {
        List<OrderKey> order = new ArrayList<>();
        for (OrderKey key : block.marks().isEmpty() ? block.order() : List.<OrderKey>of()) {
            int column = block.targets().indexOf(key.value());
            if (column < 0) {
                break;
            }
            order.add(
                    new OrderKey(new ColumnValue(row, column, key.value().type()), key.descending(), key.nullsFirst()));
        }
        return order;
    }

    @Override
    double tuples() {
        return tuples;
    }

    @Override
    Distinct distinct(int column) {
        if (isUniqueIn(Set.of(column))) {
            return Distinct.exactly(tuples);
        }
        return block.distinctIn(column, tuples);
    }

    @Override
    boolean isUniqueIn(Set<Integer> columns) {
        List<Expr> given = columns.stream().map(block.targets()::get).toList();
        QueryBlock.Aggregation aggregation = block.aggregation();
        return block.distinct().isEmpty()
                ? aggregation != null && block.setFunctions().isEmpty() && Exprs.containsAll(given, aggregation.keys())
                : Exprs.containsAll(given, block.distinct());
    }

    @Override
    boolean isVolatile() {
        return block.isVolatile();
    }

    @Override
    boolean locksRows() {
        return block.locksRows();
    }
}
