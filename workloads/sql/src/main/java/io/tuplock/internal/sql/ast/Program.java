package io.tuplock.internal.sql.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The body of a routine. Its variables are numbered slots: first its parameters, then {@code found}, then in a trigger
 * function {@link #TRIGGER_VARIABLES}, and then those that it declares. A body in SQL has the same form.
 */
public record Program(int slots, PlStatement.Block body, Conflict conflict) {
    public static final List<String> TRIGGER_VARIABLES = List.of(
            "new",
            "old",
            "tg_name",
            "tg_when",
            "tg_level",
            "tg_op",
            "tg_relid",
            "tg_table_name",
            "tg_relname",
            "tg_table_schema",
            "tg_nargs",
            "tg_argv");

    /** What a name means if both a variable and a column have it. */
    public enum Conflict {
        ERROR,
        USE_VARIABLE,
        USE_COLUMN
    }

    /** A variable, and through {@code outer} all that are in scope where it is. The label is that of its block. */
    public record Visible(@Nullable Visible outer, String label, String name, int slot, boolean constant) {
        /** The innermost variable of a name; with a label, in that block. */
        public @Nullable Visible find(@Nullable String blockLabel, String wanted) {
            Visible each = this;
            while (each != null
                    && !(each.name.equals(wanted) && (blockLabel == null || each.label.equals(blockLabel)))) {
                each = each.outer;
            }
            return each;
        }
    }

    /**
     * A statement in a routine. Plans are kept by its identity.
     *
     * @param expression the statement's one target, if that is all there is to it and it holds no subquery
     */
    public record Embedded(Stmt statement, @Nullable Expression expression, Visible names) {}

    /** A statement to run; or if it is dynamic, an expression that gives the text of one, and its parameters. */
    public record Executable(Embedded sql, boolean dynamic, List<Embedded> using) {}

    /** A variable, a field of one, or an element of either. */
    public record Destination(
            int slot,
            String name,
            @Nullable String field,
            @Nullable Embedded index) {}
}
