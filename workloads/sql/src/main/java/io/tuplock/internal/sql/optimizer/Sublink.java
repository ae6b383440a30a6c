package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.access.Costs;
import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.exec.HashedSubquery;
import io.tuplock.internal.sql.exec.HeldRows;
import io.tuplock.internal.sql.exec.MaterializeNode;
import io.tuplock.internal.sql.exec.Projection;
import io.tuplock.internal.sql.exec.QueryNode;
import io.tuplock.internal.sql.exec.RowSource;
import io.tuplock.internal.sql.exec.SelectNode;
import io.tuplock.internal.sql.exec.Subplan;
import io.tuplock.internal.sql.exec.SubqueryTest;
import io.tuplock.internal.sql.exec.SubqueryValue;
import io.tuplock.internal.sql.expr.CompareExpr;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.Junction;
import io.tuplock.internal.sql.type.SqlType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An analysed subquery in an expression. {@link Flattener} makes a join of it, or else it is planned by itself. */
public final class Sublink extends Subplan {
    /** PostgreSQL expects to read half of the rows among which it looks for one. */
    private static final double HALF = 0.5;

    final Expression.SubqueryKind kind;
    final QueryBlock block;

    /** For IN and ANY, a comparison for each column, with the operand on the left. */
    final List<CompareExpr> tests;

    /** For an EXISTS that is only a FROM and a WHERE, the outer rows that the FROM reads. */
    final @Nullable List<FromRow> fromReads;

    final boolean callsVolatile;
    final boolean locksRows;
    boolean isJoined;

    private final Optimizer optimizer;
    private final List<FromRow> outerRows;

    private Sublink(
            Optimizer optimizer,
            Expression.SubqueryKind kind,
            SqlType type,
            QueryBlock block,
            List<Expr> reads,
            List<CompareExpr> tests,
            @Nullable List<FromRow> fromReads) {
        super(
                type,
                Stream.concat(tests.stream().map(CompareExpr::left), reads.stream())
                        .toList(),
                !reads.isEmpty() || !areEqualities(tests),
                tests.size());
        this.optimizer = optimizer;
        this.kind = kind;
        this.block = block;
        this.tests = tests;
        this.fromReads = fromReads;
        outerRows = Exprs.rowsOf(reads.stream());
        callsVolatile = block.isVolatile();
        locksRows = block.locksRows();
        optimizer.sublinks.add(this);
    }

    /** A scalar or ARRAY subquery, or an EXISTS that must run whole. It {@code reads} these outer columns. */
    public static Sublink of(
            Optimizer optimizer, Expression.SubqueryKind kind, SqlType type, QueryBlock block, List<Expr> reads) {
        return new Sublink(optimizer, kind, type, block, reads, List.of(), null);
    }

    public static Sublink exists(Optimizer optimizer, JoinTree from, List<Expr> reads, List<Expr> fromReads) {
        QueryBlock block = QueryBlock.of(from, List.of());
        return new Sublink(
                optimizer,
                Expression.SubqueryKind.EXISTS,
                SqlType.BOOL,
                block,
                reads,
                List.of(),
                Exprs.rowsOf(fromReads.stream()));
    }

    public static Sublink any(Optimizer optimizer, JoinTree from, List<Expr> reads, List<CompareExpr> tests) {
        QueryBlock block =
                QueryBlock.of(from, tests.stream().map(CompareExpr::right).toList());
        return new Sublink(optimizer, Expression.SubqueryKind.SET, SqlType.BOOL, block, reads, tests, null);
    }

    private static boolean areEqualities(List<CompareExpr> tests) {
        return tests.stream().allMatch(test -> test.kind() == CompareExpr.Kind.EQUAL);
    }

    @Override
    protected Evaluation plan() {
        if (kind == Expression.SubqueryKind.SET) {
            return outerRows.isEmpty() && areEqualities(tests)
                    ? new HashedSubquery(
                            optimizer.state,
                            new BlockPlanner(optimizer, block, 0).best(false).node(),
                            tests)
                    : test();
        }
        BlockPlanner planner = new BlockPlanner(optimizer, block, kind == Expression.SubqueryKind.EXISTS ? 1 : 0);
        Evaluation each = new SubqueryValue(
                optimizer.state,
                kind,
                planner.best(kind == Expression.SubqueryKind.ARRAY && optimizer.actsOnRows())
                        .node(),
                !outerRows.isEmpty());
        return fromReads != null && fromReads.isEmpty() && !outerRows.isEmpty() && !callsVolatile && !locksRows
                ? hashedInTime(each, planner.cheapest())
                : each;
    }

    private Evaluation test() {
        JoinSearch search = new JoinSearch(optimizer, block.from(), List.of(), HALF, block::outputs);
        RowSource rows = optimizer.choose(search.result.paths, HALF, false).build();
        if (outerRows.isEmpty()) {
            rows = new MaterializeNode(optimizer.state, search.result.input(rows), true);
        }
        QueryNode query = new SelectNode(
                rows, new Projection(optimizer.state, List.of(), List.of()), null, SelectNode.Limits.NONE);
        return new SubqueryTest(query, Junction.allOf(List.copyOf(tests)));
    }

    /** An EXISTS under OR cannot be a join. If equalities alone tie it to the outer row, it can still be hashed. */
    private Evaluation hashedInTime(Evaluation each, Path once) {
        JoinTree.Inner from = (JoinTree.Inner) block.from();
        List<Expr> own = new ArrayList<>();
        List<CompareExpr> ties = new ArrayList<>();
        for (Expr condition : from.conditions()) {
            CompareExpr test = Exprs.asEquality(condition);
            if (isInside(condition)) {
                own.add(condition);
            } else if (test != null
                    && isInside(test.right())
                    && outerRows.containsAll(test.left().rows())) {
                ties.add(test);
            } else if (test != null
                    && isInside(test.left())
                    && outerRows.containsAll(test.right().rows())) {
                ties.add(test.commuted());
            } else {
                return each;
            }
        }
        QueryBlock keys = QueryBlock.of(
                new JoinTree.Inner(from.items(), own),
                ties.stream().map(CompareExpr::right).toList());
        BlockPlanner whole = new BlockPlanner(optimizer, keys, 0);
        Path path = whole.cheapest();
        double runs = path.cost().total() / Math.max(once.cost().fraction(1, once.rows()), Costs.TUPLE);
        return path.rows() > HeldRows.MAX / 2.0 || !own.stream().allMatch(condition -> !condition.runsQuery())
                ? each
                : new HashedSubquery(optimizer.state, whole.top(path), ties).after(runs, each);
    }

    private boolean isInside(Expr expression) {
        return Collections.disjoint(expression.rows(), outerRows);
    }
}
