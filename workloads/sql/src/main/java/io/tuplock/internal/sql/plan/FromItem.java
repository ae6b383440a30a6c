package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.exec.CommonTableNode;
import io.tuplock.internal.sql.exec.FunctionScan;
import io.tuplock.internal.sql.exec.QueryNode;
import io.tuplock.internal.sql.exec.RowSource;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.function.TableFunction;
import io.tuplock.model.LockMode;
import io.tuplock.model.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Resolves what a FROM clause names. A table's scan waits for the WHERE clause; any other source is ready at once. */
record FromItem(Scope.Range range, @Nullable RowSource source) {

    static FromItem plan(Planning planning, Scope scope, Query.From from, LockMode lockMode) {
        FromItem item = unaliased(planning, scope, from.source(), lockMode);
        Scope.Range range = item.range;
        String alias = from.alias() == null ? range.alias() : from.alias();
        List<Name> names = from.columnAliases();
        if (names.isEmpty()
                && from.source() instanceof Query.FunctionSource function
                && range.columns().size() == 1
                && range.columns().get(0).name().equals(function.call().name())) {
            names = List.of(new Name(alias, 0));
        }
        List<ResultColumn> columns = renamed(range.columns(), names, "table \"" + alias + "\"");
        return new FromItem(new Scope.Range(alias, columns, range.row(), range.table(), range.catalog()), item.source);
    }

    static List<ResultColumn> renamed(List<ResultColumn> columns, List<Name> names, String owner) {
        if (names.size() > columns.size()) {
            throw Errors.error(
                    Errors.INVALID_COLUMN_REFERENCE,
                    "%s has %s columns available but %s columns specified",
                    owner,
                    columns.size(),
                    names.size());
        }
        List<ResultColumn> renamed = new ArrayList<>(columns);
        for (int i = 0; i < names.size(); i++) {
            renamed.set(i, new ResultColumn(names.get(i).text(), columns.get(i).type()));
        }
        return renamed;
    }

    private static FromItem unaliased(Planning planning, Scope scope, Query.Source source, LockMode lockMode) {
        Binder binder = new Binder(planning, scope);
        if (source instanceof Query.TableSource table) {
            return named(planning, scope, table, lockMode);
        } else if (source instanceof Query.FunctionSource function) {
            return of(function.call().name(), new CallBinder(binder.in("functions in FROM")).scan(function.call()));
        } else if (source instanceof Query.QuerySource query) {
            return of("unnamed_subquery", planning.plan(query.query(), new Scope(scope, false)));
        }
        return values(binder.in("VALUES"), ((Query.ValuesSource) source).rows());
    }

    private static FromItem named(Planning planning, Scope scope, Query.TableSource table, LockMode lockMode) {
        Name name = table.name();
        CommonTableNode common = table.hasSchema() ? null : scope.commonTable(name.text());
        if (common != null) {
            if (!common.returnsRows()) {
                throw Errors.at(
                        name.position(),
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "WITH query \"%s\" does not have a RETURNING clause",
                        name);
            }
            common.addReader(scope.inExpression);
            return of(name.text(), common);
        }
        if (planning.session.catalog().current().relation(name.text()).isEmpty()) {
            Optional<TableFunction> view = planning.functions.view(name.text());
            if (view.isPresent()) {
                return of(name.text(), new FunctionScan(planning.state, view.get(), List.of()));
            }
        }
        return new FromItem(Scope.Range.of(planning.open(name, lockMode), null), null);
    }

    private static FromItem of(String alias, FunctionScan scan) {
        return new FromItem(new Scope.Range(alias, scan.columns(), scan.row(), null), scan);
    }

    private static FromItem of(String alias, QueryNode query) {
        FromRow row = new FromRow();
        return new FromItem(new Scope.Range(alias, query.columns(), row, null), RowSource.of(query, row));
    }

    private static FromItem values(Binder binder, List<List<Expression>> rows) {
        List<List<Expr>> bound = rows.stream().map(binder::bindAll).toList();
        List<ResultColumn> columns = new ArrayList<>();
        for (int i = 0, width = width(rows); i < width; i++) {
            int column = i;
            List<Expr> unified = binder.coercions.unify(
                    bound.stream().map(row -> row.get(column)).toList(), "VALUES");
            for (int row = 0; row < bound.size(); row++) {
                bound.get(row).set(column, unified.get(row));
            }
            columns.add(new ResultColumn("column" + (column + 1), Coercions.typeOf(unified)));
        }
        FromRow row = new FromRow();
        return new FromItem(new Scope.Range("*VALUES*", columns, row, null), RowSource.of(bound, row));
    }

    static int width(List<List<Expression>> rows) {
        for (List<Expression> row : rows) {
            if (row.size() != rows.get(0).size()) {
                throw Errors.at(row.get(0).position(), Errors.SYNTAX_ERROR, "VALUES lists must all be the same length");
            }
        }
        return rows.get(0).size();
    }
}
