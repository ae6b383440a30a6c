package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.access.OrderKey;
import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Expressions;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.exec.FunctionScan;
import io.tuplock.internal.sql.exec.SelectNode;
import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.function.Aggregate;
import io.tuplock.internal.sql.optimizer.Exprs;
import io.tuplock.internal.sql.optimizer.JoinTree;
import io.tuplock.internal.sql.optimizer.QueryBlock;
import io.tuplock.internal.sql.optimizer.SourceEntry;
import io.tuplock.internal.sql.type.SqlType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Analyses one SELECT. */
final class SelectAnalyzer {
    /**
     * What the statement around a SELECT does with it.
     *
     * @param locking a clause of the outer query that reaches its tables
     * @param typed whether a literal among its targets is text, or keeps waiting for a type
     * @param unread whether its targets will not be evaluated, as in EXISTS
     */
    record Use(Query.@Nullable Locking locking, boolean typed, boolean unread) {
        static final Use PLAIN = new Use(null, true, false);
        static final Use UNTYPED = new Use(null, false, false);
        static final Use EXISTS = new Use(null, true, true);
    }

    private final Planning planning;
    private final Scope scope;
    private final Binder binder;
    private final Query.Select select;
    private final Use use;
    private final Locks locks;

    SelectAnalyzer(Planning planning, Scope scope, Query.Select select, Use use) {
        this.planning = planning;
        this.scope = scope;
        this.binder = new Binder(planning, scope);
        this.select = select;
        this.use = use;
        this.locks = new Locks(select.ending().locking(), use.locking);
    }

    Subselect analyse(boolean hasWith) {
        FromClause.Item from = select.from().isEmpty()
                ? new FromClause.Item(SourceEntry.singleRow(planning.optimizer), List.of())
                : new FromClause(planning, scope, locks).items(select.from(), false);
        scope.with(from.ranges());
        List<Expr> fromReads = List.copyOf(scope.outerColumns);
        TargetList targets = new TargetList(planning, scope, select.targets());
        List<Expression> groupKeys =
                select.groupBy().stream().map(key -> groupKey(key, targets)).toList();
        List<Expr> keys = binder.in("GROUP BY").bindAll(groupKeys).stream()
                .map(binder.coercions::known)
                .toList();
        Grouping grouping = isGrouped(targets) ? new Grouping(planning.state.catalog(), scope, groupKeys) : null;

        List<FunctionScan> setFunctions = new ArrayList<>();
        scope.grouping = grouping;
        scope.setFunctions = setFunctions;
        scope.limited = select.ending().limit() != null;
        Supplier<List<Expr>> bindTargets = () -> targets.bind(binder.in("SELECT"), use.typed || select.distinct());
        List<Expr> outputs = use.unread ? binder.unevaluated(bindTargets) : bindTargets.get();
        scope.setFunctions = null;
        Expr having = binder.in("HAVING").condition(select.having(), "HAVING");
        List<OrderKey> order = order(targets, outputs);
        List<Expr> distinct = select.distinctOn().isEmpty()
                ? select.distinct() ? List.copyOf(outputs) : List.of()
                : distinctOn(targets, outputs, order);
        scope.grouping = null;

        JoinTree tree = JoinTree.Inner.of(List.of(from.tree()), binder.where(select.where()));
        locks.forbid(select.distinct(), "DISTINCT clause");
        locks.forbid(!select.groupBy().isEmpty(), "GROUP BY clause");
        locks.forbid(select.having() != null, "HAVING clause");
        locks.forbid(grouping != null, "aggregate functions");
        locks.forbid(!setFunctions.isEmpty(), "set-returning functions in the target list");
        QueryBlock block = new QueryBlock(
                tree,
                grouping == null
                        ? null
                        : new QueryBlock.Aggregation(keys, grouping.calls, grouping.results, Exprs.conjuncts(having)),
                setFunctions,
                distinct,
                order,
                locks.tables(),
                limits(tree),
                targets.names(),
                outputs);
        return new Subselect(
                block,
                scope.outerColumns,
                fromReads,
                hasWith || !select.ending().locking().isEmpty());
    }

    private boolean isGrouped(TargetList targets) {
        if (!select.groupBy().isEmpty() || select.having() != null) {
            return true;
        }
        return Stream.concat(
                        targets.expressions().stream(),
                        select.ending().orderBy().stream().map(Query.SortKey::value))
                .flatMap(expression -> Expressions.parts(expression).stream())
                .anyMatch(part -> part instanceof Expression.Call call && Aggregate.exists(call.name()));
    }

    /** In GROUP BY, unlike ORDER BY, a column of the table comes before an output of the same name. */
    private Expression groupKey(Expression key, TargetList targets) {
        boolean inputColumn = key instanceof Expression.ColumnName name && scope.findHere(name) != null;
        int target = inputColumn ? -1 : targets.find(key, "GROUP BY");
        return target < 0 ? key : targets.expressions().get(target);
    }

    private List<OrderKey> order(TargetList targets, List<Expr> outputs) {
        List<OrderKey> keys = new ArrayList<>();
        for (Query.SortKey key : select.ending().orderBy()) {
            int target = targets.findAny(key.value(), "ORDER BY");
            if (target < 0 && select.distinct() && select.distinctOn().isEmpty()) {
                throw Errors.at(
                        Expressions.start(key.value()),
                        Errors.INVALID_COLUMN_REFERENCE,
                        "for SELECT DISTINCT, ORDER BY expressions must appear in select list");
            }
            keys.add(new OrderKey(key(key.value(), target, outputs, "ORDER BY"), key.descending(), key.nullsFirst()));
        }
        return keys;
    }

    private Expr key(Expression written, int target, List<Expr> outputs, String clause) {
        Expr value = binder.coercions.known(target < 0 ? binder.in(clause).bind(written) : outputs.get(target));
        if (target >= 0) {
            outputs.set(target, value);
        }
        return value;
    }

    private List<Expr> distinctOn(TargetList targets, List<Expr> outputs, List<OrderKey> order) {
        Function<Expression, Object> meaning = written -> {
            int target = targets.findAny(written, "DISTINCT ON");
            return target < 0 ? scope.meaning(written) : (Object) target;
        };
        List<Object> sorted = select.ending().orderBy().stream()
                .map(key -> meaning.apply(key.value()))
                .toList();
        List<Object> wanted = select.distinctOn().stream().map(meaning).toList();
        long leading = sorted.stream().takeWhile(wanted::contains).count();
        List<Expr> keys = new ArrayList<>();
        for (Expression written : select.distinctOn()) {
            int place = sorted.indexOf(meaning.apply(written));
            if (place >= leading || (place < 0 && leading < sorted.size())) {
                throw Errors.at(
                        Expressions.start(written),
                        Errors.INVALID_COLUMN_REFERENCE,
                        "SELECT DISTINCT ON expressions must match initial ORDER BY expressions");
            }
            keys.add(
                    place >= 0
                            ? order.get(place).value()
                            : key(written, targets.findAny(written, "DISTINCT ON"), outputs, "DISTINCT ON"));
        }
        return keys;
    }

    private SelectNode.Limits limits(JoinTree tree) {
        Query.Ending ending = select.ending();
        return ending.limit() == null && ending.offset() == null
                ? SelectNode.Limits.NONE
                : new SelectNode.Limits(count(ending.limit(), "LIMIT", tree), count(ending.offset(), "OFFSET", tree));
    }

    private Expr count(@Nullable Expression expression, String clause, JoinTree tree) {
        if (expression == null) {
            return new Constant(SqlType.INT8, null);
        }
        Expr count =
                binder.in(clause).bind(expression, bound -> binder.coercions.argument(bound, SqlType.INT8, clause));
        if (!Collections.disjoint(count.rows(), tree.rows())) {
            throw Errors.at(
                    Expressions.start(expression),
                    Errors.INVALID_COLUMN_REFERENCE,
                    "argument of %s must not contain variables",
                    clause);
        }
        return count;
    }
}
