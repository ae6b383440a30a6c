package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.CatalogObject;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.catalog.ViewDef;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.exec.CallNode;
import io.tuplock.internal.sql.exec.ExecutorRun;
import io.tuplock.internal.sql.exec.ExplainNode;
import io.tuplock.internal.sql.exec.ExprText;
import io.tuplock.internal.sql.exec.PlanState;
import io.tuplock.internal.sql.exec.QueryNode;
import io.tuplock.internal.sql.exec.WriteTarget;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.RoutineVariables;
import io.tuplock.internal.sql.expr.StatementParameters;
import io.tuplock.internal.sql.function.CallContext;
import io.tuplock.internal.sql.function.Functions;
import io.tuplock.internal.sql.optimizer.CommonTable;
import io.tuplock.internal.sql.optimizer.Optimizer;
import io.tuplock.internal.sql.optimizer.QueryBlock;
import io.tuplock.model.LockMode;
import io.tuplock.model.SqlState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The making of one plan. */
final class Planning {
    /** The plan must be begun again: the catalog changed during a wait for a lock, or a WITH query has a second reader. */
    static final class Outdated extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    /** WITH queries read one another, so their number bounds a depth. */
    private static final int MAX_COMMON_TABLES = 100;

    /** A GROUP BY key is planned apart from its target, so nested ones double the work at each level. */
    private static final int MAX_QUERIES = 50_000;

    /** Functions that each call the next twice would double the plan at each level. Calls beyond these stay calls. */
    static final int MAX_INLINED_CALLS = 100;

    final Planner planner;
    final CallContext session;
    final Functions functions;
    final PlanState state;
    final Coercions coercions;
    final Optimizer optimizer;
    final Map<FromRow, ExprText.Names> names = new HashMap<>();

    /** If this is part of a table's definition, where subqueries are not allowed: which part. */
    @Nullable
    String definitionPart;

    /** Whether anything bound so far depends on more than its arguments. */
    boolean mutable;

    /** Whether anything bound so far calls a function that is not strict. */
    boolean takesNulls;

    private final List<CommonTable> commonTables = new ArrayList<>();
    private final Set<Query.CommonTable> readTwice;
    private final Set<Query.CommonTable> readInline = Collections.newSetFromMap(new IdentityHashMap<>());
    private int queries;

    /** The OIDs of the functions whose bodies enclose what is being analysed. */
    final Set<Integer> inlining = new HashSet<>();

    int inlinedCalls;

    /** How many views and such bodies enclose what is being analysed. A routine's variables mean nothing in them. */
    int viewDepth;

    /** Whether this is a branch of a set operation in a view that a locking clause names. */
    boolean underLockedView;

    /** Whether anything bound so far calls a routine that was made in SQL. */
    boolean callsRoutine;

    Planning(Planner planner, Catalog catalog, StatementParameters parameters) {
        this(planner, catalog, parameters, 0, Set.of());
    }

    /** @param readTwice the WITH queries that earlier tries have found to have several readers; this one adds to them */
    Planning(
            Planner planner,
            Catalog catalog,
            StatementParameters parameters,
            int planNumber,
            Set<Query.CommonTable> readTwice) {
        this.readTwice = readTwice;
        this.planner = planner;
        this.session = planner.session;
        this.functions = planner.functions;
        this.state = new PlanState(session, catalog, parameters, names, planner, planner.doubts);
        this.coercions = new Coercions(this);
        this.optimizer = new Optimizer(state, planNumber);
    }

    TableDef open(Name name, LockMode mode) {
        return opened(session.catalog().lock(name, mode), mode);
    }

    /** Returns null, having locked nothing, if the name is no view's. */
    @Nullable
    ViewDef openView(Name name, LockMode mode) {
        if (!(session.catalog().names().relation(name).orElse(null) instanceof ViewDef)) {
            return null;
        }
        CatalogObject found = session.catalog().lockRelation(name, mode, true).orElseThrow(Outdated::new);
        return (ViewDef) opened(found, mode);
    }

    private <T extends CatalogObject> T opened(T relation, LockMode mode) {
        if (!state.isCurrent()) {
            throw new Outdated();
        }
        state.requireLock(relation, mode);
        return relation;
    }

    @Nullable
    RoutineVariables variables() {
        return viewDepth > 0 ? null : state.parameters().variables();
    }

    /** The range of the table that a statement changes. */
    NamespaceItem target(TableDef table, @Nullable String alias) {
        NamespaceItem range = NamespaceItem.of(table, alias);
        names.put(range.row(), new ExprText.Names(alias == null ? table.name() : alias, range.columns()));
        return range;
    }

    WriteTarget writeTarget(TableDef table, FromRow row) {
        return new WriteTarget(state, table, row, planner);
    }

    /** Plans a whole statement. */
    QueryNode plan(Query query, Scope scope) {
        if (query instanceof Query.Explain explain) {
            QueryNode explained = plan(explain.query(), scope);
            if (!explain.analyze()) {
                state.noteWrite(null);
            }
            return new ExplainNode(explained, explain.analyze(), new ExprText(names));
        } else if (query instanceof Query.ProcedureCall call) {
            definitionPart = "CALL argument";
            return new CallNode(new CallBinder(new Binder(this, scope).in("CALL arguments")).procedure(call.call()));
        } else if (query.body() instanceof Query.Select) {
            return finish(optimizer
                    .select(
                            select(query, scope, SelectAnalyzer.Use.PLAIN).block(),
                            state.parameters().inRoutine())
                    .node());
        }
        return finish(change(query, scope).node());
    }

    QueryNode finish(QueryNode body) {
        optimizer.planSublinks();
        return new ExecutorRun(
                state,
                body,
                commonTables.stream()
                        .filter(CommonTable::isPlanned)
                        .map(CommonTable::rows)
                        .toList());
    }

    Subselect select(Query query, Scope scope, SelectAnalyzer.Use use) {
        if (++queries > MAX_QUERIES) {
            throw Errors.error(Errors.STATEMENT_TOO_COMPLEX, "a plan can have at most %s subqueries", MAX_QUERIES);
        }
        return new SelectAnalyzer(this, scope, (Query.Select) afterWith(query, scope), use)
                .analyse(query instanceof Query.With);
    }

    private CommonTable.Planned change(Query query, Scope scope) {
        Query body = afterWith(query, scope);
        if (body instanceof Query.Insert insert) {
            return new InsertPlanner(this, scope, insert.table(), insert.alias()).plan(insert);
        } else if (body instanceof Query.Update update) {
            return new ChangePlanner(this, scope, update.table(), update.alias())
                    .change(update.assignments(), update.from(), update.where(), update.returning());
        } else if (body instanceof Query.Delete delete) {
            return new ChangePlanner(this, scope, delete.table(), delete.alias())
                    .change(List.of(), delete.using(), delete.where(), delete.returning());
        }
        Query.Merge merge = (Query.Merge) body;
        return new ChangePlanner(this, scope, merge.table(), merge.alias()).merge(merge);
    }

    /** Analyses a query's WITH clause, and returns the rest. */
    private Query afterWith(Query query, Scope scope) {
        if (query instanceof Query.With with) {
            for (Query.CommonTable table : with.tables()) {
                Name name = table.name();
                if (scope.withQueries.put(name.text(), withQuery(table, scope)) != null) {
                    throw Errors.at(
                            name.position(),
                            Errors.DUPLICATE_ALIAS,
                            "WITH query name \"%s\" specified more than once",
                            name);
                }
            }
        }
        return query.body();
    }

    /** One that only reads, calls nothing volatile and has one reader is merged into that. Mirrors SS_process_ctes. */
    private WithQuery withQuery(Query.CommonTable written, Scope scope) {
        Name name = written.name();
        Scope inner = new Scope(scope);
        String owner = "WITH query \"" + name + "\"";
        if (written.query().body() instanceof Query.Select) {
            Subselect query = select(written.query(), inner, SelectAnalyzer.Use.PLAIN);
            QueryBlock block = query.block();
            CommonTable table = commonTable(name, query.reads(), () -> optimizer.select(block, optimizer.actsOnRows()));
            boolean inline = !written.materialized()
                    && !readTwice.contains(written)
                    && !block.locksRows()
                    && !block.isVolatile();
            return new WithQuery(
                    written,
                    NamespaceItem.renamed(block.columns(), written.columns(), owner),
                    query.reads(),
                    table,
                    inline ? query : null);
        }
        if (scope.parent != null) {
            throw Errors.at(
                    name.position(),
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "WITH clause containing a data-modifying statement must be at the top level");
        }
        CommonTable.Planned change = change(written.query(), inner);
        CommonTable table = commonTable(name, List.of(), () -> change);
        table.rows();
        return new WithQuery(
                written,
                NamespaceItem.renamed(change.node().columns(), written.columns(), owner),
                List.of(),
                table,
                null);
    }

    private CommonTable commonTable(Name name, List<Expr> reads, Supplier<CommonTable.Planned> planning) {
        if (commonTables.size() == MAX_COMMON_TABLES) {
            throw Errors.at(
                    name.position(),
                    Errors.STATEMENT_TOO_COMPLEX,
                    "a statement can have at most %s WITH queries",
                    MAX_COMMON_TABLES);
        }
        commonTables.add(new CommonTable(optimizer, name.text(), reads, planning));
        return commonTables.get(commonTables.size() - 1);
    }

    /** Notes a reader of a WITH query that was taken to have only one. */
    void readInline(Query.CommonTable table) {
        if (!readInline.add(table)) {
            readTwice.add(table);
            throw new Outdated();
        }
    }
}
