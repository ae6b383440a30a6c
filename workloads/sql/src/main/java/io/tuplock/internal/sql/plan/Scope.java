package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Expressions;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.exec.FunctionScan;
import io.tuplock.internal.sql.expr.ColumnValue;
import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names that one level of a query can use, like ParseState. */
final class Scope {
    final @Nullable Scope parent;
    final Map<String, WithQuery> withQueries = new HashMap<>();

    /** The columns of enclosing levels that this level, or one inside it, reads. */
    final List<Expr> outerColumns = new ArrayList<>();

    /** The ranges that can be named now. */
    List<NamespaceItem> ranges = List.of();

    /** The names of this level's ranges, also of those that cannot be used at this point. */
    final Set<String> known = new HashSet<>();

    /** The clause being analysed, as errors name it. */
    String clause = "";

    /** Present while expressions are evaluated once per group. */
    @Nullable
    Grouping grouping;

    /** Present while set-returning functions may appear: where they are put. */
    @Nullable
    List<FunctionScan> setFunctions;

    /** Whether this level has a LIMIT, and so may not read all that such a function gives. */
    boolean limited;

    /** Present in the RETURNING list of a MERGE. */
    @Nullable
    Expr mergeAction;

    /** Present around the body of a function that is inlined: what $1, $2, ... stand for. */
    @Nullable
    List<Expr> arguments;

    Scope(@Nullable Scope parent) {
        this.parent = parent;
    }

    static Scope of(NamespaceItem... ranges) {
        return new Scope(null).with(List.of(ranges));
    }

    /** Makes these the ranges that can be named. */
    Scope with(List<NamespaceItem> visible) {
        ranges = visible;
        visible.forEach(this::know);
        return this;
    }

    void know(NamespaceItem range) {
        if (range.alias() != null) {
            known.add(range.alias());
        }
        if (range.table() != null) {
            known.add(range.table().name());
        }
    }

    /** Finds a WITH query. Whatever reads it depends on the same outer rows, and so cannot be run just once. */
    @Nullable
    WithQuery withQuery(String name) {
        for (Scope level = this; level != null; level = level.parent) {
            WithQuery found = level.withQueries.get(name);
            if (found != null) {
                for (Expr column : found.reads()) {
                    readFrom(level, column);
                }
                return found;
            }
        }
        return null;
    }

    /** The argument of the inlined function around this level, or null if there is no such function. */
    @Nullable
    Expr argument(int number) {
        for (Scope level = this; level != null; level = level.parent) {
            if (level.arguments != null) {
                if (number < 1 || number > level.arguments.size()) {
                    throw Errors.error(Errors.UNDEFINED_PARAMETER, "there is no parameter $%s", number);
                }
                return readFrom(level, level.arguments.get(number - 1));
            }
        }
        return null;
    }

    private Expr readFrom(Scope level, Expr column) {
        for (Scope inner = this; inner != null && inner != level; inner = inner.parent) {
            if (!inner.outerColumns.contains(column)) {
                inner.outerColumns.add(column);
            }
        }
        return column;
    }

    /** Whether all of these rows belong to enclosing levels. */
    boolean areOuter(List<FromRow> rows) {
        return rows.stream()
                .allMatch(row ->
                        outerColumns.stream().anyMatch(column -> column.rows().contains(row)));
    }

    Expr column(Expression.ColumnName name) {
        for (Scope level = this; level != null; level = level.parent) {
            Expr found = level.findHere(name);
            if (found != null) {
                level.checkGrouped(found, name.name());
                return readFrom(level, found);
            }
        }
        if (name.table() != null) {
            throw noSuchRange(name.table());
        }
        if (hasRange(name.name())) {
            return readRange(name.name()).wholeRow();
        }
        ranges.forEach(range -> range.refuseIfCatalog(name));
        throw Errors.error(Errors.UNDEFINED_COLUMN, "column \"%s\" does not exist", name.name());
    }

    /** Whether a name means a column, or a whole row, here or further out. */
    boolean hasColumn(Expression.ColumnName name) {
        boolean here = ranges.stream()
                .anyMatch(range -> (name.table() == null
                                ? !range.qualifiedOnly()
                                : name.table().equals(range.alias()))
                        && range.find(name.name()) != null);
        return here || (parent != null && parent.hasColumn(name));
    }

    boolean hasRange(String alias) {
        return rangeHere(alias) != null || (parent != null && parent.hasRange(alias));
    }

    /** Finds a range of which every column is to be read. */
    NamespaceItem readRange(String alias) {
        for (Scope level = this; level != null; level = level.parent) {
            NamespaceItem range = level.rangeHere(alias);
            if (range != null) {
                for (int i = 0; i < range.values().size(); i++) {
                    level.checkGrouped(
                            range.values().get(i), range.columns().get(i).name());
                    readFrom(level, range.values().get(i));
                }
                return range;
            }
        }
        throw noSuchRange(alias);
    }

    private @Nullable NamespaceItem rangeHere(String alias) {
        return ranges.stream()
                .filter(range -> alias.equals(range.alias()))
                .findFirst()
                .orElse(null);
    }

    @Nullable
    Expr findHere(Expression.ColumnName name) {
        Expr found = null;
        for (NamespaceItem range : ranges) {
            if (name.table() == null ? range.qualifiedOnly() : !name.table().equals(range.alias())) {
                continue;
            }
            Expr column = range.find(name.name());
            if (column == null && name.table() != null) {
                range.refuseIfCatalog(name);
                throw Errors.error(Errors.UNDEFINED_COLUMN, "column %s.%s does not exist", name.table(), name.name());
            }
            if (column != null && found != null) {
                throw NamespaceItem.ambiguous(name.name());
            }
            found = column == null ? found : column;
        }
        return found;
    }

    /** Something that is equal for two expressions if they are written alike, and their names mean the same columns. */
    Object meaning(Expression expression) {
        List<Object> meaning = new ArrayList<>(List.of(Expressions.shape(expression)));
        for (Expression part : Expressions.parts(expression)) {
            try {
                Expr column = part instanceof Expression.ColumnName name ? findHere(name) : null;
                if (column != null) {
                    meaning.add(meaning(column));
                }
            } catch (TuplockException e) {
                throw Errors.placed(e, part.position());
            }
        }
        return meaning;
    }

    /** A system column is made anew each time that it is named. */
    static Object meaning(Expr column) {
        return column instanceof ColumnValue
                        || column instanceof Constant
                        || !column.inputs().isEmpty()
                ? column
                : column.rows();
    }

    void checkGrouped(Expr value, String column) {
        if (grouping != null && !grouping.determines(value, column)) {
            String owner = ranges.stream()
                    .filter(range -> range.alias() != null
                            && (range.values().contains(value) || range.rows().equals(value.rows())))
                    .map(range -> range.alias() + ".")
                    .findFirst()
                    .orElse("");
            throw Errors.error(
                    Errors.GROUPING_ERROR,
                    "column \"%s%s\" must appear in the GROUP BY clause or be used in an aggregate function",
                    owner,
                    column);
        }
    }

    Expr mergeAction() {
        for (Scope level = this; level != null; level = level.parent) {
            if (level.mergeAction != null) {
                return readFrom(level, level.mergeAction);
            }
        }
        throw Errors.error(
                Errors.SYNTAX_ERROR, "MERGE_ACTION() can only be used in the RETURNING list of a MERGE command");
    }

    private TuplockException noSuchRange(String alias) {
        boolean hidden = false;
        for (Scope level = this; level != null; level = level.parent) {
            hidden |= level.known.contains(alias);
        }
        return Errors.error(
                Errors.UNDEFINED_TABLE,
                "%s FROM-clause entry for table \"%s\"",
                hidden ? "invalid reference to" : "missing",
                alias);
    }
}
