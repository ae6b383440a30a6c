package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.exec.CommonTableNode;
import io.tuplock.internal.sql.exec.FunctionScan;
import io.tuplock.internal.sql.expr.ColumnValue;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.SystemColumn;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names that one level of a query can use, like ParseState. */
final class Scope {
    /** One item in FROM, or a statement's target. Only a table has system columns. */
    record Range(
            String alias,
            List<ResultColumn> columns,
            FromRow row,
            @Nullable TableDef table,
            @Nullable String catalog) {
        Range(String alias, List<ResultColumn> columns, FromRow row, @Nullable TableDef table) {
            this(alias, columns, row, table, table == null && alias.startsWith("pg_") ? alias : null);
        }

        /** PostgreSQL's catalogs have columns that are left out here. */
        void refuseIfCatalog(Expression.ColumnName unknown) {
            if (catalog != null) {
                throw Errors.unsupported(unknown.position(), "column \"" + unknown.name() + "\" of " + catalog);
            }
        }

        static Range of(TableDef table, @Nullable String alias) {
            return new Range(alias == null ? table.name() : alias, table.resultColumns(), new FromRow(), table);
        }

        Expr column(int number) {
            return new ColumnValue(row, number, columns.get(number).type());
        }

        @Nullable
        Expr find(String name) {
            Expr found = null;
            for (int i = 0; i < columns.size(); i++) {
                if (columns.get(i).name().equals(name)) {
                    if (found != null) {
                        throw ambiguous(name);
                    }
                    found = column(i);
                }
            }
            SystemColumn system = found == null && table != null ? SystemColumn.named(name) : null;
            return system == null ? found : system.of(row);
        }
    }

    /** A WITH query, and the rows of enclosing levels that it reads. */
    record CommonTable(CommonTableNode node, List<FromRow> outerRows) {}

    final @Nullable Scope parent;
    final List<Range> ranges = new ArrayList<>();
    final Map<String, CommonTable> commonTables = new HashMap<>();

    /** The rows of enclosing levels that this level, or one inside it, reads. */
    final List<FromRow> outerRows = new ArrayList<>();

    /** Whether this is a subquery in an expression, or inside one, and so may run many times. */
    final boolean inExpression;

    /** The clause being analysed, as errors name it. */
    String clause = "";

    /** Present while expressions are evaluated once per group. */
    @Nullable
    Grouping grouping;

    /** Present while a set-returning function may appear: where the one that does is put. */
    @Nullable
    List<FunctionScan> setFunctions;

    Scope(@Nullable Scope parent, boolean inExpression) {
        this.parent = parent;
        this.inExpression = inExpression || (parent != null && parent.inExpression);
    }

    static Scope of(Range... ranges) {
        return new Scope(null, false).with(ranges);
    }

    Scope with(Range... more) {
        ranges.addAll(List.of(more));
        return this;
    }

    /** Finds a WITH query. Whatever reads it depends on the same outer rows, and so cannot be run just once. */
    @Nullable
    CommonTableNode commonTable(String name) {
        for (Scope level = this; level != null; level = level.parent) {
            CommonTable found = level.commonTables.get(name);
            if (found != null) {
                readFrom(level, found.outerRows);
                return found.node;
            }
        }
        return null;
    }

    private void readFrom(Scope level, List<FromRow> rows) {
        for (Scope inner = this; inner != null && inner != level; inner = inner.parent) {
            inner.outerRows.addAll(rows);
        }
    }

    Expr column(Expression.ColumnName name) {
        for (Scope level = this; level != null; level = level.parent) {
            Expr found = level.findHere(name);
            if (found != null) {
                readFrom(level, found.rows());
                return found;
            }
        }
        if (name.table() != null) {
            throw noSuchRange(name.table());
        }
        if (ranges.stream().anyMatch(range -> range.alias.equals(name.name())) || isOldOrNew(name.name())) {
            throw Errors.unsupported(name.position(), "a whole-row reference");
        }
        ranges.forEach(range -> range.refuseIfCatalog(name));
        throw Errors.error(Errors.UNDEFINED_COLUMN, "column \"%s\" does not exist", name.name());
    }

    @Nullable
    Expr findHere(Expression.ColumnName name) {
        Expr found = null;
        for (Range range : ranges) {
            if (name.table() != null && !name.table().equals(range.alias)) {
                continue;
            }
            Expr column = range.find(name.name());
            if (column == null && name.table() != null) {
                range.refuseIfCatalog(name);
                throw Errors.error(Errors.UNDEFINED_COLUMN, "column %s.%s does not exist", name.table(), name.name());
            }
            if (column != null && found != null) {
                throw ambiguous(name.name());
            }
            if (column != null) {
                checkGrouped(range, name.name());
                found = column;
            }
        }
        return found;
    }

    void checkGrouped(Range range, String column) {
        if (grouping != null && !grouping.determines(column)) {
            throw Errors.error(
                    Errors.GROUPING_ERROR,
                    "column \"%s.%s\" must appear in the GROUP BY clause or be used in an aggregate function",
                    range.alias,
                    column);
        }
    }

    private boolean isOldOrNew(String name) {
        return clause.equals("RETURNING") && (name.equals("old") || name.equals("new"));
    }

    TuplockException noSuchRange(String alias) {
        if (isOldOrNew(alias)) {
            return Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "OLD and NEW in RETURNING are not supported");
        }
        boolean hidden = ranges.stream()
                .anyMatch(range -> range.table != null && range.table.name().equals(alias));
        return Errors.error(
                Errors.UNDEFINED_TABLE,
                "%s FROM-clause entry for table \"%s\"",
                hidden ? "invalid reference to" : "missing",
                alias);
    }

    private static TuplockException ambiguous(String column) {
        return Errors.error(Errors.AMBIGUOUS_COLUMN, "column reference \"%s\" is ambiguous", column);
    }
}
