package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.exec.FromRows;
import io.tuplock.internal.sql.expr.ColumnValue;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.Rows;
import io.tuplock.internal.sql.expr.SystemColumn;
import io.tuplock.internal.sql.optimizer.Exprs;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One item in FROM, or a statement's target, as names find it. Only a table has system columns.
 *
 * @param alias null for a join, whose columns then have no qualified names
 * @param values the expression for each column; for a subquery that is merged, its own targets
 * @param qualifiedOnly whether its columns hide behind those of a join, or are those of OLD or NEW
 * @param catalog the system catalog that it stands for
 */
record NamespaceItem(
        @Nullable String alias,
        List<ResultColumn> columns,
        List<Expr> values,
        List<FromRow> rows,
        @Nullable TableDef table,
        @Nullable String catalog,
        boolean qualifiedOnly) {

    static NamespaceItem of(String alias, List<ResultColumn> columns, FromRow row, @Nullable TableDef table) {
        List<Expr> values = new ArrayList<>(columns.size());
        for (ResultColumn column : columns) {
            values.add(new ColumnValue(row, values.size(), column.type()));
        }
        return new NamespaceItem(
                alias,
                columns,
                values,
                List.of(row),
                table,
                table == null && alias.startsWith("pg_") ? alias : null,
                false);
    }

    static NamespaceItem of(TableDef table, @Nullable String alias) {
        return of(alias == null ? table.name() : alias, table.resultColumns(), new FromRow(), table);
    }

    static NamespaceItem computed(
            @Nullable String alias, List<ResultColumn> columns, List<Expr> values, List<FromRow> rows) {
        return new NamespaceItem(alias, columns, values, rows, null, null, false);
    }

    FromRow row() {
        return rows.get(0);
    }

    NamespaceItem hidingColumns() {
        return new NamespaceItem(alias, columns, values, rows, table, catalog, true);
    }

    NamespaceItem renamed(String name, List<Name> columnNames) {
        return new NamespaceItem(
                name, renamed(columns, columnNames, "table \"" + name + "\""), values, rows, table, catalog, false);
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

    @Nullable
    Expr find(String name) {
        Expr found = null;
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).name().equals(name)) {
                if (found != null) {
                    throw ambiguous(name);
                }
                found = values.get(i);
            }
        }
        SystemColumn system = found == null && table != null ? SystemColumn.named(name) : null;
        return system == null ? found : system.of(row());
    }

    /** All its columns as one value, which is NULL if the row is absent. */
    Expr wholeRow() {
        return unlessAbsent(Rows.of(columns.stream().map(ResultColumn::name).toList(), values), rows);
    }

    /** NULL if an outer join has found no match among these rows, like a PlaceHolderVar. */
    static Expr unlessAbsent(Expr value, List<FromRow> rows) {
        FromRows all = new FromRows(rows);
        return Expr.of(value.type(), List.of(value, Exprs.reading(rows)), () -> all.areNull() ? null : value.value())
                .shownAs(value);
    }

    /** PostgreSQL's catalogs have columns that are left out here. */
    void refuseIfCatalog(Expression.ColumnName unknown) {
        if (catalog != null) {
            throw Errors.unsupported(unknown.position(), "column \"" + unknown.name() + "\" of " + catalog);
        }
    }

    static TuplockException ambiguous(String column) {
        return Errors.error(Errors.AMBIGUOUS_COLUMN, "column reference \"%s\" is ambiguous", column);
    }
}
