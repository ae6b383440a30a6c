package io.tuplock.internal.sql.plan;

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
import io.tuplock.internal.sql.exec.WriteTarget;
import io.tuplock.internal.sql.expr.ColumnValue;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.model.LockMode;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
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
    private final Scope.Range range;
    private final ColumnValues values;
    private final FromRow input = new FromRow();

    InsertPlanner(Planning planning, Scope scope, Name name, @Nullable String alias) {
        this.planning = planning;
        this.scope = scope;
        this.table = planning.open(name, LockMode.ROW_EXCLUSIVE);
        this.range = Scope.Range.of(table, alias);
        this.values = new ColumnValues(new Binder(planning, new Scope(scope, false)).in("VALUES"), table);
    }

    QueryNode plan(Query.Insert insert) {
        int[] columns = columns(insert.columns());
        RowSource source;
        List<Expr> row;
        if (insert.source() instanceof Query.ValuesSource list) {
            checkWidth(insert.columns(), columns, FromItem.width(list.rows()));
            List<List<Expr>> rows = list.rows().stream()
                    .map(written ->
                            filled(columns, written.size(), i -> values.value(columns[i], written.get(i), true)))
                    .toList();
            source = rows.size() == 1 ? RowSource.SINGLE : RowSource.of(rows, input);
            row = rows.size() == 1
                    ? rows.get(0)
                    : fromInput(columns(List.of()), table.columns().size());
        } else {
            QueryNode query = select(((Query.QuerySource) insert.source()).query(), columns);
            checkWidth(insert.columns(), columns, query.columns().size());
            source = RowSource.of(query, input);
            row = fromInput(columns, query.columns().size());
        }
        InsertNode.OnConflict onConflict = insert.onConflict() == null ? null : onConflict(insert.onConflict());
        planning.state.noteWrite("INSERT");
        return node(source, row, onConflict, insert.returning());
    }

    /** Plans the query that gives the rows, with each of its targets cast to its column's type. */
    private QueryNode select(Query query, int[] columns) {
        return planning.plan(query, new Scope(scope, false), (i, value) -> {
            checkWidth(List.of(), columns, i + 1);
            values.checkWritable(columns[i], true);
            return planning.coercions.assigned(value, table.columns().get(columns[i]), "expression");
        });
    }

    QueryNode copy(List<Name> names, @Nullable Expression where, Function<List<ResultColumn>, CopySource> open) {
        int[] columns = columns(names);
        List<ResultColumn> described =
                Arrays.stream(columns).mapToObj(table.resultColumns()::get).toList();
        List<Expr> defaults = filled(columns, 0, values::defaultOf);
        Expr condition = copyCondition(where);
        RowSource source = next -> {
            CopyRows rows = new CopyRows(open.apply(described), columns, defaults, condition, input);
            while (rows.next(planning.session.backend().heap().interrupts())) {
                if (!next.getAsBoolean()) {
                    return false;
                }
            }
            return true;
        };
        planning.state.noteWrite("COPY FROM");
        return node(source, fromInput(columns(List.of()), defaults.size()), null, List.of());
    }

    private Expr copyCondition(@Nullable Expression where) {
        planning.definitionPart = "COPY FROM WHERE condition";
        Expr condition = new Binder(planning, Scope.of(new Scope.Range(table.name(), range.columns(), input, null)))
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
        Returning projection = TargetList.returning(new Binder(planning, scope.with(range)), returning);
        WriteTarget target = new WriteTarget(planning.state, table, range.row(), planning.planner::check);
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
        Scope.Range excluded = new Scope.Range("excluded", range.columns(), new FromRow(), null);
        Binder binder = new Binder(planning, new Scope(scope, false).with(range, excluded));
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
        new Binder(planning, new Scope(scope, false).with(range))
                .in("index expressions")
                .bindAll(clause.keys());
        Set<Integer> oids = planning.state.catalog().indexesOf(table).stream()
                .filter(index -> constraint != null
                        ? index.spec().kind().isConstraint() && index.name().equals(constraint.text())
                        : index.spec().kind().isUnique()
                                && index.spec().hasKeys(clause.keys())
                                && index.spec().covers(clause.keysWhere()))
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

    private static boolean isPartOf(Catalog catalog, IndexDef index, Set<Integer> oids) {
        return oids.contains(index.oid())
                || (catalog.object(index.parentOid()).orElse(null) instanceof IndexDef parent
                        && isPartOf(catalog, parent, oids));
    }
}
