package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.exec.ChangeNode;
import io.tuplock.internal.sql.exec.CommonTableNode;
import io.tuplock.internal.sql.exec.ModifyNode;
import io.tuplock.internal.sql.exec.PlanState;
import io.tuplock.internal.sql.exec.QueryNode;
import io.tuplock.internal.sql.exec.Returning;
import io.tuplock.internal.sql.exec.TableScanNode;
import io.tuplock.internal.sql.exec.WriteTarget;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.Parameters;
import io.tuplock.internal.sql.function.CallContext;
import io.tuplock.internal.sql.function.Functions;
import io.tuplock.model.LockMode;
import io.tuplock.model.SqlState;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The making of one plan. */
final class Planning {
    /** The catalog changed while the planner waited for a lock. */
    static final class Outdated extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    /** WITH queries read one another, so their number bounds a depth. */
    private static final int MAX_COMMON_TABLES = 100;

    /** A GROUP BY key is planned apart from its target, so nested ones double the work at each level. */
    private static final int MAX_QUERIES = 50_000;

    final Planner planner;
    final CallContext session;
    final Functions functions;
    final PlanState state;
    final Coercions coercions;

    /** If this is part of a table's definition, where subqueries are not allowed: which part. */
    @Nullable
    String definitionPart;

    /** Whether anything bound so far depends on more than its arguments. */
    boolean mutable;

    /** How many locking clauses, and calls with side effects, have been planned. */
    int sideEffects;

    private int commonTables;
    private int queries;

    Planning(Planner planner, Catalog catalog, Parameters parameters) {
        this.planner = planner;
        this.session = planner.session;
        this.functions = planner.functions;
        this.state = new PlanState(session, catalog, parameters);
        this.coercions = new Coercions(this);
    }

    TableDef open(Name name, LockMode mode) {
        TableDef table = session.catalog().lock(name, mode);
        if (!state.isCurrent()) {
            throw new Outdated();
        }
        state.requireLock(table, mode);
        return table;
    }

    QueryNode plan(Query query, Scope scope) {
        return plan(query, scope, null);
    }

    /** A SELECT's targets go through {@code conversion}, if there is one. */
    QueryNode plan(Query query, Scope scope, @Nullable BiFunction<Integer, Expr, Expr> conversion) {
        if (query instanceof Query.Select select) {
            return new SelectPlanner(this, scope, select).plan(conversion);
        } else if (query instanceof Query.Insert insert) {
            return new InsertPlanner(this, scope, insert.table(), insert.alias()).plan(insert);
        } else if (query instanceof Query.Update update) {
            return change(
                    scope, update.table(), update.alias(), update.assignments(), update.where(), update.returning());
        } else if (query instanceof Query.Delete delete) {
            return change(scope, delete.table(), delete.alias(), List.of(), delete.where(), delete.returning());
        }
        Query.With with = (Query.With) query;
        List<CommonTableNode> tables =
                with.tables().stream().map(table -> commonTable(table, scope)).toList();
        return CommonTableNode.around(plan(with.body(), scope, conversion), tables);
    }

    void countSelect() {
        if (++queries > MAX_QUERIES) {
            throw Errors.error(Errors.STATEMENT_TOO_COMPLEX, "a plan can have at most %s subqueries", MAX_QUERIES);
        }
    }

    private CommonTableNode commonTable(Query.CommonTable table, Scope scope) {
        Name name = table.name();
        if (++commonTables > MAX_COMMON_TABLES) {
            throw Errors.at(
                    name.position(),
                    Errors.STATEMENT_TOO_COMPLEX,
                    "a statement can have at most %s WITH queries",
                    MAX_COMMON_TABLES);
        }
        Scope inner = new Scope(scope, false);
        int effectsBefore = sideEffects;
        QueryNode query = plan(table.query(), inner);
        if (query.command() != Command.SELECT && scope.parent != null) {
            throw Errors.at(
                    name.position(),
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "WITH clause containing a data-modifying statement must be at the top level");
        }
        String owner = "WITH query \"" + name + "\"";
        CommonTableNode node = new CommonTableNode(
                query, FromItem.renamed(query.columns(), table.columns(), owner), sideEffects > effectsBefore);
        if (scope.commonTables.put(name.text(), new Scope.CommonTable(node, inner.outerRows)) != null) {
            throw Errors.at(
                    name.position(), Errors.DUPLICATE_ALIAS, "WITH query name \"%s\" specified more than once", name);
        }
        return node;
    }

    private QueryNode change(
            Scope scope,
            Query.TableSource source,
            @Nullable String alias,
            List<Query.Assignment> set,
            @Nullable Expression where,
            List<Query.Target> returning) {
        TableDef table = open(source.name(), LockMode.ROW_EXCLUSIVE);
        Scope.Range range = Scope.Range.of(table, alias);
        Binder binder = new Binder(this, scope.with(range));
        Expr condition = binder.where(where);
        Returning projection = TargetList.returning(binder, returning);
        List<ModifyNode.Assignment> assignments = new ColumnValues(binder, table).assignments(set);
        state.noteWrite(set.isEmpty() ? "DELETE" : "UPDATE");
        TableScanNode scan =
                new TableScanNode(state, table, source.only(), range.row(), condition, LockMode.ROW_EXCLUSIVE);
        return new ChangeNode(
                new WriteTarget(state, table, range.row(), planner::check), scan, assignments, projection);
    }
}
