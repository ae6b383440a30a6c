package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.catalog.ViewDef;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.exec.ExprText;
import io.tuplock.internal.sql.exec.FunctionScan;
import io.tuplock.internal.sql.expr.ColumnValue;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.function.TableFunction;
import io.tuplock.internal.sql.optimizer.Exprs;
import io.tuplock.internal.sql.optimizer.JoinTree;
import io.tuplock.internal.sql.optimizer.Optimizer;
import io.tuplock.internal.sql.optimizer.QueryBlock;
import io.tuplock.internal.sql.optimizer.RangeEntry;
import io.tuplock.internal.sql.optimizer.SetEntry;
import io.tuplock.internal.sql.optimizer.SourceEntry;
import io.tuplock.internal.sql.optimizer.SubqueryEntry;
import io.tuplock.internal.sql.optimizer.TableEntry;
import io.tuplock.internal.sql.plan.FromClause.Item;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.LockMode;
import io.tuplock.model.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Analyses the single items of a FROM clause: tables, functions, subqueries, VALUES lists and set operations. */
final class FromItems {
    private static final int MAX_VIEW_DEPTH = 10;

    private final Planning planning;
    private final Optimizer optimizer;
    private final Scope scope;
    private final Locks locks;
    private final boolean nullable;

    /** @param nullable whether an outer join can make the item's row absent */
    FromItems(Planning planning, Scope scope, Locks locks, boolean nullable) {
        this.planning = planning;
        this.optimizer = planning.optimizer;
        this.scope = scope;
        this.locks = locks;
        this.nullable = nullable;
    }

    Item analyse(Query.From from) {
        Query.Source source = from.source();
        Item item;

        if (source instanceof Query.TableSource table) {
            item = named(table, from.alias() == null ? table.name().text() : from.alias());
        } else if (source instanceof Query.FunctionSource function) {
            item = function(function, from.alias());
        } else if (source instanceof Query.QuerySource query) {
            item = subquery(planning.select(
                    query.query(), new Scope(scope), new SelectAnalyzer.Use(locks.on(from.alias()), true, false)));
        } else if (source instanceof Query.SetSource set) {
            item = setOperation(set);
        } else {
            item = values(((Query.ValuesSource) source).rows());
        }
        NamespaceItem range = item.ranges().get(0);
        String alias = from.alias() == null ? range.alias() : from.alias();
        NamespaceItem renamed = alias == null ? range : range.renamed(alias, from.columnAliases());
        if (item.tree() instanceof RangeEntry entry && alias != null) {
            planning.names.put(entry.rows().get(0), new ExprText.Names(alias, renamed.columns()));
        }
        return new Item(item.tree(), renamed);
    }

    private Item named(Query.TableSource source, String alias) {
        Name name = source.name();
        WithQuery with = source.hasSchema() ? null : scope.withQuery(name.text());
        if (with != null) {
            locks.refuseNamed(alias, "a WITH query");
            return withQuery(with, name);
        }
        if (planning.session.catalog().names().relation(name).isEmpty()) {
            Optional<TableFunction> view = planning.functions.view(name.text());
            if (view.isPresent()) {
                locks.on(alias);
                FunctionScan scan = new FunctionScan(planning.state, view.get(), List.of());
                return new Item(
                        SourceEntry.functions(optimizer, List.of(scan), null, List.of()),
                        NamespaceItem.of(name.text(), scan.columns(), scan.row(), null));
            }
        }
        Query.Locking clause = locks.on(alias);
        LockMode mode = clause == null && !planning.underLockedView ? LockMode.ACCESS_SHARE : LockMode.ROW_SHARE;
        ViewDef view = planning.openView(name, mode);
        if (view != null) {
            return view(view, clause);
        }
        TableDef table = planning.open(name, mode);
        NamespaceItem range = NamespaceItem.of(table, null);
        TableEntry entry = new TableEntry(optimizer, table, source.only(), range.row(), mode);
        if (clause != null) {
            locks.add(alias, new QueryBlock.LockedTable(entry, clause));
            planning.state.noteWrite("SELECT " + clause.clause());
        }
        return new Item(entry, range);
    }

    /** A view is its query, as a subquery that sees nothing of the statement around it. */
    private Item view(ViewDef view, Query.@Nullable Locking clause) {
        if (++planning.viewDepth > MAX_VIEW_DEPTH) {
            throw Errors.error(Errors.STATEMENT_TOO_COMPLEX, "views can nest at most %s levels deep", MAX_VIEW_DEPTH);
        }
        Item item = subquery(planning.session
                .catalog()
                .under(
                        view.path(),
                        () -> planning.select(
                                view.query(), new Scope(null), new SelectAnalyzer.Use(clause, true, false))));
        planning.viewDepth--;
        NamespaceItem range = item.ranges().get(0);
        return new Item(item.tree(), NamespaceItem.computed(view.name(), view.columns(), range.values(), range.rows()));
    }

    private Item withQuery(WithQuery with, Name name) {
        if (with.columns().isEmpty() && !(with.written().query().body() instanceof Query.Select)) {
            throw Errors.at(
                    name.position(),
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "WITH query \"%s\" does not have a RETURNING clause",
                    name);
        }
        if (with.inline() == null) {
            NamespaceItem range = NamespaceItem.of(name.text(), with.columns(), new FromRow(), null);
            return new Item(with.table().reader(range.row()), range);
        }
        planning.readInline(with.written());
        Item item = subquery(with.inline());
        NamespaceItem range = item.ranges().get(0);
        return new Item(item.tree(), NamespaceItem.computed(name.text(), with.columns(), range.values(), range.rows()));
    }

    /** A subquery that is no more than a FROM, a WHERE and targets is merged: its columns are then those very targets. */
    Item subquery(Subselect query) {
        QueryBlock block = query.block();
        if (query.canMerge()) {
            locks.addMerged(block.marks());
            return merged(block.from(), block.columns(), block.targets());
        }
        NamespaceItem range = NamespaceItem.of("", block.columns(), new FromRow(), null);
        return new Item(
                new SubqueryEntry(optimizer, block, range.row(), query.reads()),
                NamespaceItem.computed(null, range.columns(), range.values(), range.rows()));
    }

    private Item merged(JoinTree tree, List<ResultColumn> columns, List<Expr> targets) {
        if (nullable) {
            tree.entries().forEach(RangeEntry::keep);
        }
        List<FromRow> rows = tree.rows();
        List<Expr> values = new ArrayList<>();
        for (Expr target : targets) {
            boolean followsRow = target instanceof ColumnValue column && rows.contains(column.row());
            values.add(nullable && !followsRow ? NamespaceItem.unlessAbsent(target, rows) : Exprs.neverJoined(target));
        }
        return new Item(
                new JoinTree.Inner(List.of(tree), List.of()), NamespaceItem.computed(null, columns, values, rows));
    }

    /** Several arrays given to unnest are unnested side by side. */
    private Item function(Query.FunctionSource source, @Nullable String alias) {
        Expression.Call call = source.call();
        String name = alias == null ? call.name() : alias;
        locks.refuseNamed(name, "a function");
        Scope inner = new Scope(scope);
        CallBinder calls = new CallBinder(new Binder(planning, inner).in("functions in FROM"));
        List<FunctionScan> scans = call.name().equals("unnest")
                        && call.arguments().size() > 1
                ? call.arguments().stream()
                        .map(array -> calls.scan(new Expression.Call("unnest", List.of(array), call.position())))
                        .toList()
                : List.of(calls.scan(call));
        List<NamespaceItem> parts = new ArrayList<>(scans.stream()
                .map(scan -> NamespaceItem.of("", scan.columns(), scan.row(), null))
                .toList());
        List<ResultColumn> columns = new ArrayList<>(
                parts.stream().flatMap(part -> part.columns().stream()).toList());
        if (columns.size() == 1 && columns.get(0).name().equals(call.name())) {
            columns.set(0, new ResultColumn(name, columns.get(0).type()));
        }
        Subselect body = source.withOrdinality() || scans.size() > 1 ? null : calls.inlined(scans.get(0));
        if (body != null) {
            Item item = subquery(body);
            NamespaceItem range = item.ranges().get(0);
            return new Item(item.tree(), NamespaceItem.computed(name, columns, range.values(), range.rows()));
        }
        FromRow ordinality = source.withOrdinality() ? new FromRow() : null;
        if (ordinality != null) {
            columns.add(new ResultColumn("ordinality", SqlType.INT8));
            parts.add(NamespaceItem.of("", columns.subList(columns.size() - 1, columns.size()), ordinality, null));
        }
        SourceEntry entry = SourceEntry.functions(optimizer, scans, ordinality, inner.outerColumns);
        return new Item(
                entry,
                NamespaceItem.computed(
                        name,
                        columns,
                        parts.stream().flatMap(part -> part.values().stream()).toList(),
                        entry.rows()));
    }

    private Item values(List<List<Expression>> written) {
        Scope inner = new Scope(scope);
        List<List<Expr>> rows = bind(new Binder(planning, inner), written);
        List<ResultColumn> columns = IntStream.range(0, width(written))
                .mapToObj(i -> new ResultColumn(
                        "column" + (i + 1),
                        Coercions.typeOf(rows.stream().map(row -> row.get(i)).toList())))
                .toList();
        if (rows.size() == 1 && rows.get(0).stream().allMatch(Subselect::canRepeat)) {
            return merged(SourceEntry.singleRow(optimizer), columns, rows.get(0));
        }
        NamespaceItem range = NamespaceItem.of("*VALUES*", columns, new FromRow(), null);
        return new Item(SourceEntry.values(optimizer, rows, range.row(), inner.outerColumns), range);
    }

    static List<List<Expr>> bind(Binder binder, List<List<Expression>> values) {
        List<List<Expr>> rows =
                values.stream().map(binder.in("VALUES")::bindAll).toList();
        unifyColumns(binder.coercions, rows, width(values), "VALUES");
        return rows;
    }

    private static void unifyColumns(Coercions coercions, List<List<Expr>> rows, int width, String construct) {
        for (int i = 0; i < width; i++) {
            int column = i;
            List<Expr> unified =
                    coercions.unify(rows.stream().map(row -> row.get(column)).toList(), construct);
            for (int row = 0; row < rows.size(); row++) {
                rows.get(row).set(column, unified.get(row));
            }
        }
    }

    static int width(List<List<Expression>> rows) {
        for (List<Expression> row : rows) {
            if (row.size() != rows.get(0).size()) {
                throw Errors.at(row.get(0).position(), Errors.SYNTAX_ERROR, "VALUES lists must all be the same length");
            }
        }
        return rows.get(0).size();
    }

    /** A locking clause may reach one inside a view. It then locks no rows, but the tables as if it did. */
    private Item setOperation(Query.SetSource set) {
        locks.forbid(planning.viewDepth == planning.inlining.size(), "UNION/INTERSECT/EXCEPT");
        boolean wasUnderLock = planning.underLockedView;
        planning.underLockedView |= !locks.clauses.isEmpty();
        Scope inner = new Scope(scope);
        List<QueryBlock> blocks = new ArrayList<>();
        for (Query operand : set.operands()) {
            new Locks(((Query.Select) operand.body()).ending().locking(), null).forbid(true, "UNION/INTERSECT/EXCEPT");
            blocks.add(planning.select(operand, new Scope(inner), SelectAnalyzer.Use.UNTYPED)
                    .block());
        }
        planning.underLockedView = wasUnderLock;
        List<String> names = blocks.get(0).names();
        if (blocks.stream().anyMatch(block -> block.names().size() != names.size())) {
            throw Errors.error(
                    Errors.SYNTAX_ERROR, "each %s query must have the same number of columns", set.operator());
        }
        List<List<Expr>> targets = blocks.stream()
                .<List<Expr>>map(block -> new ArrayList<>(block.targets()))
                .toList();
        boolean typesAgree = IntStream.range(0, names.size())
                .allMatch(i -> targets.stream()
                                .map(row -> row.get(i).type())
                                .filter(type -> !type.is(SqlType.UNKNOWN))
                                .map(SqlType::oid)
                                .distinct()
                                .count()
                        <= 1);
        unifyColumns(planning.coercions, targets, names.size(), set.operator().name());
        List<ResultColumn> columns = IntStream.range(0, names.size())
                .mapToObj(i -> new ResultColumn(
                        names.get(i),
                        Coercions.typeOf(targets.stream().map(row -> row.get(i)).toList())))
                .toList();
        NamespaceItem range = NamespaceItem.of("", columns, new FromRow(), null);
        List<QueryBlock> branches = IntStream.range(0, blocks.size())
                .mapToObj(i -> blocks.get(i).withTargets(targets.get(i)))
                .toList();
        return new Item(
                new SetEntry(optimizer, set, branches, typesAgree, range.row(), range.values(), inner.outerColumns),
                NamespaceItem.computed(null, columns, range.values(), range.rows()));
    }
}
