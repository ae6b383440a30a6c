package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.access.AccessPaths;
import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.IndexDef;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.client.CopySource;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.exec.InsertNode;
import io.tuplock.internal.sql.exec.ModifyNode;
import io.tuplock.internal.sql.exec.QueryNode;
import io.tuplock.internal.sql.exec.Returning;
import io.tuplock.internal.sql.exec.RowSource;
import io.tuplock.internal.sql.exec.SubqueryScan;
import io.tuplock.internal.sql.exec.ValuesScan;
import io.tuplock.internal.sql.exec.WriteTarget;
import io.tuplock.internal.sql.expr.ColumnValue;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.optimizer.CommonTable;
import io.tuplock.internal.sql.optimizer.QueryBlock;
import io.tuplock.model.LockMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Plans one INSERT, or one COPY FROM. */
final class InsertPlanner {
    private final Planning planning;
    private final Scope scope;
    private final TableDef table;
    private final NamespaceItem range;
    private final ColumnValues values;
    private final FromRow input = new FromRow();

    InsertPlanner(Planning planning, Scope scope, Name name, @Nullable String alias) {
        this(planning, scope, planning.target(planning.open(name, LockMode.ROW_EXCLUSIVE), alias));
    }

    InsertPlanner(Planning planning, Scope scope, NamespaceItem target) {
        this.planning = planning;
        this.scope = scope;
        this.table = Objects.requireNonNull(target.table());
        this.range = target;
        this.values = new ColumnValues(new Binder(planning, new Scope(scope)).in("VALUES"), table);
    }

    /** A value for every column of the table, given those of a VALUES list's row. */
    List<Expr> row(List<Name> names, List<Expression> written) {
        int[] columns = columns(names);
        checkWidth(names, columns, written.size());
        return filled(columns, written.size(), i -> values.value(columns[i], written.get(i), true));
    }

    CommonTable.Planned plan(Query.Insert insert) {
        values.overridesIdentity = insert.overridesIdentity();
        int[] columns = columns(insert.columns());
        RowSource source;
        List<Expr> row;
        double count;
        planning.state.noteWrite("INSERT");
        if (insert.source() instanceof Query.ValuesSource list) {
            FromItems.width(list.rows());
            List<List<Expr>> rows = list.rows().stream()
                    .map(written -> row(insert.columns(), written))
                    .toList();
            count = rows.size();
            source = rows.size() == 1 ? ValuesScan.single(input) : new ValuesScan(rows, input);
            row = rows.size() == 1
                    ? rows.get(0)
                    : fromInput(columns(List.of()), table.columns().size());
        } else {
            CommonTable.Planned query = select(((Query.QuerySource) insert.source()).query(), insert, columns);
            count = query.rows();
            source = new SubqueryScan(query.node(), input);
            row = fromInput(columns, query.node().columns().size());
        }
        InsertNode.OnConflict onConflict = insert.onConflict() == null ? null : onConflict(insert.onConflict());
        QueryNode node = node(source, row, onConflict, insert.returning());
        planning.state.noteWrite("INSERT");
        return new CommonTable.Planned(node, count);
    }

    /** Plans the query that gives the rows, with each of its targets cast to its column's type. */
    private CommonTable.Planned select(Query query, Query.Insert insert, int[] columns) {
        QueryBlock block = planning.select(query, new Scope(scope), SelectAnalyzer.Use.UNTYPED)
                .block();
        checkWidth(insert.columns(), columns, block.targets().size());
        List<Expr> targets = new ArrayList<>();
        for (int i = 0; i < block.targets().size(); i++) {
            values.checkWritable(columns[i], true);
            targets.add(planning.coercions.assigned(
                    block.targets().get(i), table.columns().get(columns[i]), "expression"));
        }
        boolean mayWait = planning.state.catalog().indexesOf(table).stream()
                .anyMatch(index -> index.spec().kind().isUnique());
        return planning.optimizer.select(block.withTargets(targets), mayWait);
    }

    QueryNode copy(List<Name> names, @Nullable Expression where, Function<List<ResultColumn>, CopySource> open) {
        int[] columns = columns(names);
        List<ResultColumn> described =
                Arrays.stream(columns).mapToObj(table.resultColumns()::get).toList();
        List<Expr> defaults = filled(columns, 0, values::defaultOf);
        Expr condition = copyCondition(where);
        RowSource source = new CopyRows(
                () -> open.apply(described),
                planning.session.backend().heap().interrupts(),
                columns,
                defaults,
                condition,
                input);
        planning.state.noteWrite("COPY FROM");
        return planning.finish(node(source, fromInput(columns(List.of()), defaults.size()), null, List.of()));
    }

    private Expr copyCondition(@Nullable Expression where) {
        planning.definitionPart = "COPY FROM WHERE condition";
        Expr condition = new Binder(planning, Scope.of(NamespaceItem.of(table.name(), range.columns(), input, null)))
                .in("COPY FROM WHERE conditions")
                .condition(where, "WHERE");
        planning.definitionPart = null;
        return condition;
    }

    private QueryNode node(
            RowSource source,
            List<Expr> row,
            InsertNode.@Nullable OnConflict onConflict,
            List<Query.Target> returning) {
        Returning projection = TargetList.returning(planning, new Scope(scope), List.of(range), range, returning);
        WriteTarget target = planning.writeTarget(table, range.row());
        return new InsertNode(target, source, row, onConflict, projection);
    }

    private int[] columns(List<Name> names) {
        Set<String> seen = new HashSet<>();
        for (Name name : names) {
            if (!seen.add(name.text())) {
                throw Errors.at(
                        name.position(), Errors.DUPLICATE_COLUMN, "column \"%s\" specified more than once", name);
            }
        }
        return names.isEmpty() ? IntStream.range(0, table.columns().size()).toArray() : table.targetColumns(names);
    }

    private static void checkWidth(List<Name> names, int[] columns, int width) {
        if (width > columns.length) {
            throw Errors.error(Errors.SYNTAX_ERROR, "INSERT has more expressions than target columns");
        }
        if (width < names.size()) {
            throw Errors.at(
                    names.get(width).position(),
                    Errors.SYNTAX_ERROR,
                    "INSERT has more target columns than expressions");
        }
    }

    /** A value for every column of the table: the first {@code width} of those listed are given, the rest default. */
    private List<Expr> filled(int[] columns, int width, IntFunction<Expr> given) {
        Expr[] row = new Expr[table.columns().size()];
        for (int i = 0; i < width; i++) {
            row[columns[i]] = given.apply(i);
        }
        Arrays.setAll(row, column -> row[column] == null ? values.defaultOf(column) : row[column]);
        return List.of(row);
    }

    private List<Expr> fromInput(int[] columns, int width) {
        return filled(
                columns,
                width,
                i -> new ColumnValue(input, i, table.columns().get(columns[i]).type()));
    }

    private InsertNode.OnConflict onConflict(Query.OnConflict clause) {
        BiPredicate<Catalog, IndexDef> isArbiter = arbiters(clause);
        NamespaceItem excluded = NamespaceItem.of("excluded", range.columns(), new FromRow(), null);
        Binder binder = new Binder(planning, new Scope(scope).with(List.of(range, excluded)));
        List<ModifyNode.Assignment> assignments = new ColumnValues(binder, table).assignments(clause.assignments());
        return new InsertNode.OnConflict(isArbiter, assignments, binder.where(clause.where()), excluded.row());
    }

    /** Infers the arbiters among the table's indexes. In a partition, their parts stand for them. */
    private BiPredicate<Catalog, IndexDef> arbiters(Query.OnConflict clause) {
        Name constraint = clause.constraint();
        if (constraint == null && clause.keys().isEmpty()) {
            if (!clause.assignments().isEmpty()) {
                throw Errors.at(
                        clause.position(),
                        Errors.SYNTAX_ERROR,
                        "ON CONFLICT DO UPDATE requires inference specification or constraint name");
            }
            return (catalog, index) -> index.spec().kind().isUnique();
        }
        Binder binder = new Binder(planning, new Scope(scope).with(List.of(range)));
        binder.in("index expressions").bindAll(clause.keys());
        Expr given = binder.in("index predicates").condition(clause.keysWhere(), "WHERE");
        Set<Integer> oids = planning.state.catalog().indexesOf(table).stream()
                .filter(index -> constraint != null
                        ? index.spec().kind().isConstraint() && index.name().equals(constraint.text())
                        : index.spec().kind().isUnique() && index.spec().hasKeys(clause.keys()) && covers(index, given))
                .map(IndexDef::oid)
                .collect(Collectors.toSet());
        if (oids.isEmpty()) {
            throw constraint != null
                    ? Errors.error(
                            Errors.UNDEFINED_OBJECT,
                            "constraint \"%s\" for table \"%s\" does not exist",
                            constraint,
                            table.name())
                    : Errors.error(
                            Errors.INVALID_COLUMN_REFERENCE,
                            "there is no unique or exclusion constraint matching the ON CONFLICT specification");
        }
        return (catalog, index) -> isPartOf(catalog, index, oids);
    }

    /** A partial index can be the arbiter if its condition follows from the one given. */
    private boolean covers(IndexDef index, Expr given) {
        Expression where = index.spec().where();
        return where == null
                || AccessPaths.implies(
                        table, range.row(), given, planning.planner.indexPredicate(table, range.row(), where));
    }

    private static boolean isPartOf(Catalog catalog, IndexDef index, Set<Integer> oids) {
        return oids.contains(index.oid())
                || (catalog.object(index.parentOid()).orElse(null) instanceof IndexDef parent
                        && isPartOf(catalog, parent, oids));
    }
}
