package io.tuplock.internal.sql.plan;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Expressions;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.exec.AggregateNode;
import io.tuplock.internal.sql.exec.FunctionScan;
import io.tuplock.internal.sql.exec.Projection;
import io.tuplock.internal.sql.exec.QueryNode;
import io.tuplock.internal.sql.exec.RowLocker;
import io.tuplock.internal.sql.exec.RowSource;
import io.tuplock.internal.sql.exec.SelectNode;
import io.tuplock.internal.sql.exec.SortNode;
import io.tuplock.internal.sql.exec.SubqueryShape;
import io.tuplock.internal.sql.exec.TableScanNode;
import io.tuplock.internal.sql.expr.ColumnValue;
import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.function.Aggregate;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.LockMode;
import io.tuplock.model.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans one SELECT: scan, group, expand a set-returning function, sort, project, lock, limit. */
final class SelectPlanner {
    private final Planning planning;
    private final Scope scope;
    private final Binder binder;
    private final Query.Select select;
    private final Query.@Nullable Locking locking;
    private final LockMode lockMode;

    /** The rows that the target list reads, which a sort must keep. */
    private final List<FromRow> rows = new ArrayList<>();

    private final FromRow sortKeys = new FromRow();
    private @Nullable TableScanNode scan;

    /** FROM and WHERE alone, once they are planned, unless an aggregate or a set-returning function follows them. */
    private @Nullable SubqueryShape core;

    private boolean onlyExistence;
    private SelectNode.Limits limits = SelectNode.Limits.NONE;

    SelectPlanner(Planning planning, Scope scope, Query.Select select) {
        this.planning = planning;
        this.scope = scope;
        this.binder = new Binder(planning, scope);
        this.select = select;
        this.locking = select.ending().locking();
        this.lockMode = locking == null ? LockMode.ACCESS_SHARE : LockMode.ROW_SHARE;
    }

    /** Each target goes through {@code conversion}, if there is one, in place of taking its own type. */
    QueryNode plan(@Nullable BiFunction<Integer, Expr, Expr> conversion) {
        planning.countSelect();
        FromItem from = select.from() == null ? null : FromItem.plan(planning, scope, select.from(), lockMode);
        if (from != null) {
            scope.with(from.range());
            rows.add(from.range().row());
        }
        List<FromRow> fromReads = List.copyOf(scope.outerRows);
        TargetList targets = new TargetList(scope, select.targets());
        List<Expression> groupKeys =
                select.groupBy().stream().map(key -> groupKey(key, targets)).toList();
        Grouping grouping = isGrouped(targets) ? new Grouping(groupKeys, primaryKey(from)) : null;
        List<Expr> keys = binder.in("GROUP BY").bindAll(groupKeys);

        List<FunctionScan> setFunctions = new ArrayList<>();
        scope.grouping = grouping;
        scope.setFunctions = setFunctions;
        Supplier<List<Expr>> bindTargets = () -> targets.bind(binder.in("SELECT"), conversion == null);
        List<Expr> outputs = onlyExistence ? binder.unevaluated(bindTargets) : bindTargets.get();
        scope.setFunctions = null;
        Expr having = binder.in("HAVING").condition(select.having(), "HAVING");
        List<SortNode.Key> order = sortKeys(targets, outputs);
        scope.grouping = null;

        Expr where = binder.where(select.where());
        RowSource source = scan(from, where);
        if ((grouping == null || grouping.calls.isEmpty()) && select.having() == null && setFunctions.isEmpty()) {
            core = new SubqueryShape(kindOf(from), fromReads, source, where, outputs);
        }
        if (grouping != null) {
            source =
                    new AggregateNode(source, List.copyOf(rows), keys, grouping.calls, grouping.results).filter(having);
            rows.add(grouping.results);
        }
        for (FunctionScan function : setFunctions) {
            source = source.nest(function);
            rows.add(function.row());
        }
        if (!order.isEmpty()) {
            source = new SortNode(source, rows, order, sortKeys);
        }
        for (int i = 0; conversion != null && i < outputs.size(); i++) {
            outputs.set(i, conversion.apply(i, outputs.get(i)));
        }
        Projection projection = new Projection(targets.names(), outputs);
        RowLocker locker = locker(grouping != null, !setFunctions.isEmpty());
        limits = new SelectNode.Limits(
                count(select.ending().limit(), "LIMIT"), count(select.ending().offset(), "OFFSET"));
        return new SelectNode(source, projection, select.distinct(), locker, limits);
    }

    /** Mirrors simplify_EXISTS_query: where only FROM and WHERE decide whether there is a row, nothing else runs. */
    QueryNode planExists() {
        onlyExistence = true;
        QueryNode whole = plan(null);
        SubqueryShape shape = shape();
        return shape == null
                ? whole
                : new SelectNode(
                        shape.rows(), new Projection(List.of(), List.of()), false, null, SelectNode.Limits.NONE);
    }

    /** The planned query, if PostgreSQL could merge it into the one around it. Mirrors is_simple_subquery. */
    @Nullable
    SubqueryShape shape() {
        Query.Ending ending = select.ending();
        if (core == null || locking != null || ending.offset() != null) {
            return null;
        }
        if (onlyExistence) {
            return limits.limit() instanceof Constant limit && (limit.integer() > 0 || limit.wasNull()) ? core : null;
        }
        boolean simple = ending.equals(Query.Ending.NONE)
                && !select.distinct()
                && select.groupBy().isEmpty()
                && core.targets().stream().noneMatch(Expr::isVolatile);
        return simple ? core : null;
    }

    private static SubqueryShape.From kindOf(@Nullable FromItem from) {
        if (from == null) {
            return SubqueryShape.From.NOTHING;
        }
        return from.source() == null
                ? SubqueryShape.From.TABLE
                : from.source() instanceof FunctionScan ? SubqueryShape.From.FUNCTION : SubqueryShape.From.QUERY;
    }

    private RowSource scan(@Nullable FromItem from, Expr where) {
        if (from != null && where.rows().contains(from.range().row())) {
            SideEffects.refuseFilterOutside(select);
        }
        if (from == null || from.source() != null) {
            return (from == null ? RowSource.SINGLE : Objects.requireNonNull(from.source())).filter(where);
        }
        boolean only =
                select.from() != null && select.from().source() instanceof Query.TableSource named && named.only();
        TableDef table = Objects.requireNonNull(from.range().table());
        scan = new TableScanNode(planning.state, table, only, from.range().row(), where, lockMode);
        return scan;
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

    private List<Expression> primaryKey(@Nullable FromItem from) {
        TableDef table = from == null ? null : from.range().table();
        return table == null
                ? List.of()
                : planning.session
                        .catalog()
                        .current()
                        .primaryKey(table)
                        .map(key -> key.spec().keys())
                        .orElse(List.of());
    }

    private List<SortNode.Key> sortKeys(TargetList targets, List<Expr> outputs) {
        List<SortNode.Key> keys = new ArrayList<>();
        for (Query.SortKey key : select.ending().orderBy()) {
            int named = targets.find(key.value(), "ORDER BY");
            int target = named >= 0 ? named : targets.findSame(key.value());
            if (target < 0 && select.distinct()) {
                throw Errors.at(
                        Expressions.start(key.value()),
                        Errors.INVALID_COLUMN_REFERENCE,
                        "for SELECT DISTINCT, ORDER BY expressions must appear in select list");
            }
            Expr value = target < 0 ? binder.in("ORDER BY").bind(key.value()) : outputs.get(target);
            if (value.rows().contains(sortKeys)) {
                continue;
            }
            if (target >= 0 && value.isVolatile()) {
                // The row must show the very value that it was sorted by.
                outputs.set(target, new ColumnValue(sortKeys, keys.size(), value.type()));
            }
            keys.add(new SortNode.Key(binder.coercions.known(value), key.descending(), key.nullsFirst()));
        }
        return keys;
    }

    private Expr count(@Nullable Expression expression, String clause) {
        if (expression == null) {
            return new Constant(SqlType.INT8, null);
        }
        Expr count =
                binder.in(clause).bind(expression, bound -> binder.coercions.argument(bound, SqlType.INT8, clause));
        if (count.rows().stream().anyMatch(rows::contains)) {
            throw Errors.at(
                    Expressions.start(expression),
                    Errors.INVALID_COLUMN_REFERENCE,
                    "argument of %s must not contain variables",
                    clause);
        }
        return count;
    }

    private @Nullable RowLocker locker(boolean grouped, boolean expanded) {
        if (locking == null) {
            return null;
        }
        forbid(locking, select.distinct(), "DISTINCT clause");
        forbid(locking, !select.groupBy().isEmpty(), "GROUP BY clause");
        forbid(locking, select.having() != null, "HAVING clause");
        forbid(locking, grouped, "aggregate functions");
        forbid(locking, expanded, "set-returning functions in the target list");
        Name named = locking.table();
        if (named != null
                && scope.ranges.stream().noneMatch(range -> range.alias().equals(named.text()))) {
            throw Errors.at(
                    named.position(),
                    Errors.UNDEFINED_TABLE,
                    "relation \"%s\" in %s clause not found in FROM clause",
                    named,
                    locking.clause());
        }
        if (select.from() != null && select.from().source() instanceof Query.QuerySource) {
            throw ErrorFields.withHint(
                    Errors.unsupported(locking.position(), locking.clause() + " on a subquery in FROM"),
                    "Put the clause inside the subquery.");
        }
        if (scan == null) {
            return null;
        }
        planning.sideEffects++;
        planning.state.noteWrite("SELECT " + locking.clause());
        return new RowLocker(scan, locking.mode(), locking.policy());
    }

    private static void forbid(Query.Locking locking, boolean present, String obstacle) {
        if (present) {
            throw Errors.at(
                    locking.position(),
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "%s is not allowed with %s",
                    locking.clause(),
                    obstacle);
        }
    }
}
