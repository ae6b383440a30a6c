package io.tuplock.internal.sql.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression. BETWEEN is spelled out as two comparisons. */
public sealed interface Expression {
    int position();

    enum LiteralKind {
        NUMBER,
        STRING,
        BOOLEAN,
        NULL
    }

    record Literal(LiteralKind kind, String text, int position) implements Expression {}

    record Parameter(int number, int position) implements Expression {}

    /** The keyword DEFAULT. */
    record Default(int position) implements Expression {}

    record ColumnName(@Nullable String table, String name, int position) implements Expression {}

    /** A {@code *} or {@code t.*} in a target list. */
    record Star(@Nullable String table, int position) implements Expression {}

    record Prefix(String operator, Expression operand, int position) implements Expression {}

    /** An operator, under PostgreSQL's symbol for it: LIKE is {@code ~~}. */
    record Infix(String operator, Expression left, Expression right, int position) implements Expression {}

    /** AND or OR. */
    record Junction(boolean and, List<Expression> operands, int position) implements Expression {}

    record Not(Expression operand, int position) implements Expression {}

    record IsNull(Expression operand, int position) implements Expression {}

    /** IS TRUE, IS FALSE or, with a null value, IS UNKNOWN. */
    record IsBoolean(Expression operand, @Nullable Boolean value, int position) implements Expression {}

    record IsDistinct(Expression left, Expression right, int position) implements Expression {}

    record InList(Expression operand, List<Expression> items, int position) implements Expression {}

    /** {@code operand operator ANY (set)}, where the set is a {@link Subquery} or an array. IN and ALL become this. */
    record Any(String operator, Expression operand, Expression set, int position) implements Expression {}

    record When(Expression condition, Expression result) {}

    record Case(
            @Nullable Expression subject,
            List<When> branches,
            @Nullable Expression otherwise,
            int position) implements Expression {}

    record Cast(Expression operand, TypeName type, int position) implements Expression {}

    record Call(
            @Nullable String schema,
            String name,
            List<Expression> arguments,
            boolean star,
            boolean distinct,
            List<Query.SortKey> orderBy,
            @Nullable Expression filter,
            int position)
            implements Expression {
        public Call(String name, List<Expression> arguments, int position) {
            this(null, name, arguments, false, false, List.of(), null, position);
        }
    }

    /** {@code name => value} among a call's arguments. */
    record NamedArgument(String name, Expression value, int position) implements Expression {}

    /** {@code ROW(a, b)} or {@code (a, b)}. */
    record Row(List<Expression> items, int position) implements Expression {}

    /** {@code (row).name}. */
    record Field(Expression row, String name, int position) implements Expression {}

    /** {@code operand[index]}, or with two indexes a slice. */
    record Subscript(Expression operand, List<Expression> indexes, int position) implements Expression {}

    record ArrayOf(List<Expression> items, int position) implements Expression {}

    enum SubqueryKind {
        SCALAR,
        EXISTS,
        ARRAY,
        /** The rows that ANY looks among. */
        SET
    }

    record Subquery(SubqueryKind kind, Query query, int position) implements Expression {}
}
