package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.access.OrderKey;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.exec.AggregateNode;
import io.tuplock.internal.sql.exec.FunctionScan;
import io.tuplock.internal.sql.exec.SelectNode;
import io.tuplock.internal.sql.expr.ColumnValue;
import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One analysed SELECT. Its parts take effect in the order that they are listed in, and the targets are read after the sort.
 *
 * @param distinct the expressions of which it gives one row for each combination; none without DISTINCT
 */
public record QueryBlock(
        JoinTree from,
        @Nullable Aggregation aggregation,
        List<FunctionScan> setFunctions,
        List<Expr> distinct,
        List<OrderKey> order,
        List<LockedTable> marks,
        SelectNode.Limits limits,
        List<String> names,
        List<Expr> targets) {

    /** GROUP BY, the aggregates and HAVING. */
    public record Aggregation(List<Expr> keys, List<AggregateNode.Call> calls, FromRow results, List<Expr> having) {}

    /** A table and the locking clause that applies to it. */
    public record LockedTable(TableEntry table, Query.Locking clause) {}

    /** A query that is nothing but a FROM, a WHERE and unnamed targets. */
    public static QueryBlock of(JoinTree from, List<Expr> targets) {
        return new QueryBlock(
                from,
                null,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                SelectNode.Limits.NONE,
                Collections.nCopies(targets.size(), ""),
                targets);
    }

    public List<ResultColumn> columns() {
        return IntStream.range(0, names.size())
                .mapToObj(i -> new ResultColumn(names.get(i), targets.get(i).type()))
                .toList();
    }

    public QueryBlock withTargets(List<Expr> others) {
        return new QueryBlock(from, aggregation, setFunctions, distinct, order, marks, limits, names, others);
    }

    /** The same query with further conditions, each tested as early as it can be. */
    QueryBlock filtered(List<Expr> conditions) {
        List<Expr> where = new ArrayList<>(conditions);
        Aggregation grouped = aggregation;
        if (aggregation != null) {
            List<Expr> having = new ArrayList<>(aggregation.having);
            conditions.stream()
                    .filter(each -> aggregation.keys.isEmpty()
                            || each.isVolatile()
                            || each.rows().contains(aggregation.results))
                    .forEach(having::add);
            where.removeAll(having);
            grouped = new Aggregation(aggregation.keys, aggregation.calls, aggregation.results, having);
        }
        return new QueryBlock(
                new JoinTree.Inner(List.of(from), where),
                grouped,
                setFunctions,
                distinct,
                order,
                marks,
                limits,
                names,
                targets);
    }

    /** The same query with NULL for every other target, unless evaluating it has effects. */
    QueryBlock keeping(BitSet columns) {
        return withTargets(IntStream.range(0, targets.size())
                .mapToObj(i -> columns.get(i) || Exprs.containsVolatile(targets.get(i))
                        ? targets.get(i)
                        : new Constant(targets.get(i).type(), null))
                .toList());
    }

    /** The values of a target among so many rows. Statistics show through, if it is a bare column. */
    Distinct distinctIn(int column, double tuples) {
        if (aggregation() == null && distinct().isEmpty() && targets().get(column) instanceof ColumnValue inner) {
            for (RangeEntry entry : from().entries()) {
                if (entry instanceof TableEntry table && table.row == inner.row() && table.isAnalyzed()) {
                    Distinct known = table.distinct(inner.column());
                    boolean scales = known.count() > table.tuples() / 10;
                    return scales
                            ? new Distinct(
                                    PathCost.rows(known.count() * tuples / table.tuples()), false, known.statistics())
                            : known;
                }
            }
        }
        return Distinct.unknown(tuples);
    }

    public boolean isLimited() {
        return !limits.equals(SelectNode.Limits.NONE);
    }

    boolean expandsRows(Expr target) {
        return setFunctions.stream().anyMatch(function -> target.rows().contains(function.row()));
    }

    /** Every expression outside its FROM and WHERE. */
    Stream<Expr> outputs() {
        Stream<Expr> grouped = aggregation == null
                ? Stream.empty()
                : Stream.of(
                                aggregation.keys.stream(),
                                aggregation.having.stream(),
                                aggregation.calls.stream().flatMap(AggregateNode.Call::expressions))
                        .flatMap(Function.identity());
        return Stream.of(
                        targets.stream(),
                        grouped,
                        setFunctions.stream().flatMap(function -> function.arguments().stream()),
                        distinct.stream(),
                        order.stream().map(OrderKey::value),
                        Stream.of(limits.limit(), limits.offset()))
                .flatMap(Function.identity());
    }

    /** Whether it calls a volatile function, at any depth. */
    public boolean isVolatile() {
        return from.entries().stream().anyMatch(RangeEntry::isVolatile)
                || Stream.concat(from.expressions(), outputs()).anyMatch(Exprs::containsVolatile);
    }

    /** Whether it has a locking clause, at any depth. */
    public boolean locksRows() {
        return !marks.isEmpty()
                || from.entries().stream().anyMatch(RangeEntry::locksRows)
                || Stream.concat(from.expressions(), outputs()).anyMatch(Exprs::containsLocking);
    }
}
