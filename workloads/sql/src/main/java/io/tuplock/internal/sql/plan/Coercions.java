package io.tuplock.internal.sql.plan;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.ast.TypeName;
import io.tuplock.internal.sql.catalog.TableColumn;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.expr.ColumnValue;
import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.StatementParameters;
import io.tuplock.internal.sql.expr.Strict;
import io.tuplock.internal.sql.function.CallContext;
import io.tuplock.internal.sql.type.Casts;
import io.tuplock.internal.sql.type.Casts.Context;
import io.tuplock.internal.sql.type.RegClass;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Gives expressions the types that their places call for, like parse_coerce.c. */
final class Coercions {
    private final Planning planning;

    /** How many branches that may never run enclose the expression being bound. */
    int conditionalDepth;

    /** Whether the expression being bound is in the select list of an EXISTS. */
    boolean unevaluated;

    Coercions(Planning planning) {
        this.planning = planning;
    }

    /** The name of a cast's column. */
    static String columnName(TypeName name) {
        String element = name.name().replace("[]", "");
        return SqlType.isBuiltIn(element)
                ? SqlType.named(
                                element,
                                name.modifiers().stream()
                                        .mapToInt(Integer::intValue)
                                        .toArray())
                        .shortName()
                : element;
    }

    /** Converts an expression, or returns null if the context does not allow it. */
    @Nullable
    Expr find(Expr given, SqlType to, Context context) {
        if (to.is(SqlType.REGCLASS) && !given.type().is(to)) {
            return toRelation(given);
        }
        Expr source = given instanceof StatementParameters.Reference parameter
                        && given.type().is(SqlType.UNKNOWN)
                ? parameter.resolve(to)
                : given;
        if (source.type().equals(to) || (source.type().is(to) && to.equals(to.base()))) {
            return source;
        }
        UnaryOperator<Object> cast = Casts.find(source.type(), to, context);
        if (cast == null) {
            return null;
        }
        if (cast == Casts.IDENTITY && source instanceof ColumnValue column) {
            // Still a bare column, so that an index can serve a condition on it.
            return new ColumnValue(column.row(), column.column(), to);
        }
        Expr converted = Strict.unary(to, source, cast);
        return source.type().is(SqlType.UNKNOWN) && source instanceof Constant
                ? new Constant(to, converted.value())
                : fold(converted, source);
    }

    Expr to(Expr given, SqlType to, Context context) {
        if (Casts.isLeftOut(given.type(), to)) {
            throw Errors.error(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "a cast from %s to %s is not supported",
                    given.type().displayName(),
                    to.displayName());
        }
        Expr converted = find(given, to, context);
        if (converted == null) {
            throw Errors.error(
                    Errors.CANNOT_COERCE,
                    "cannot cast type %s to %s",
                    given.type().displayName(),
                    to.displayName());
        }
        return converted;
    }

    /** Prepares an operand for a comparison or arithmetic in a type. Integers of all widths mix as they are. */
    Expr operand(Expr given, SqlType type) {
        return given.type().id().isInteger() && type.id().isInteger() ? given : to(given, type, Context.IMPLICIT);
    }

    /** Converts the argument of a construct such as WHERE or LIMIT. */
    Expr argument(Expr given, SqlType to, String construct) {
        Expr converted = find(given, to, Context.ASSIGNMENT);
        if (converted == null) {
            throw Errors.error(
                    Errors.DATATYPE_MISMATCH,
                    "argument of %s must be type %s, not type %s",
                    construct,
                    to.displayName(),
                    given.type().displayName());
        }
        return converted;
    }

    /** Converts a value to be stored; {@code what} is the word for it in an error. */
    Expr assigned(Expr given, TableColumn column, String what) {
        Expr converted = find(given, column.type(), Context.ASSIGNMENT);
        if (converted == null) {
            throw ErrorFields.withHint(
                    Errors.error(
                            Errors.DATATYPE_MISMATCH,
                            "column \"%s\" is of type %s but %s is of type %s",
                            column.name(),
                            column.type().displayName(),
                            what,
                            given.type().displayName()),
                    "You will need to rewrite or cast the expression.");
        }
        return converted;
    }

    /** A literal or parameter that nothing else has given a type is text. */
    Expr known(Expr given) {
        return given.type().is(SqlType.UNKNOWN) ? to(given, SqlType.TEXT, Context.IMPLICIT) : given;
    }

    /** Converts the alternatives of CASE, COALESCE or VALUES to one type. */
    List<Expr> unify(List<Expr> alternatives, String construct) {
        SqlType common = null;
        for (Expr alternative : alternatives) {
            SqlType type = alternative.type();
            SqlType merged = common == null ? type : Casts.commonType(common, type);
            if (common != null && merged == null) {
                throw Errors.error(
                        Errors.DATATYPE_MISMATCH,
                        "%s types %s and %s cannot be matched",
                        construct,
                        common.displayName(),
                        type.displayName());
            }
            common = common == null && type.is(SqlType.UNKNOWN) ? null : merged;
        }
        boolean untyped = alternatives.stream().anyMatch(each -> each.type().is(SqlType.UNKNOWN));
        SqlType type = common == null ? SqlType.TEXT : untyped ? common.base() : common;
        return alternatives.stream()
                .map(each -> to(each, type, Context.IMPLICIT))
                .toList();
    }

    /** The type of alternatives that were unified. It has a modifier only if they all share one. */
    static SqlType typeOf(List<Expr> unified) {
        SqlType first = unified.get(0).type();
        return unified.stream().allMatch(each -> each.type().equals(first)) ? first : first.base();
    }

    /** Evaluates an immutable expression now if its inputs are constants, so that its errors come before any row. */
    Expr fold(Expr expression, Expr... inputs) {
        for (Expr input : inputs) {
            if (!(input instanceof Constant)) {
                return expression;
            }
        }
        try {
            return new Constant(expression.type(), expression.value());
        } catch (TuplockException e) {
            if (conditionalDepth == 0 && !unevaluated) {
                throw e;
            }
            return expression;
        }
    }

    /** Only the catalog can turn a name into a regclass, or give one its name. So a parameter arrives as text. */
    private @Nullable Expr toRelation(Expr given) {
        planning.mutable = true;
        CallContext session = planning.session;
        Expr source = known(given);
        if (given.type().is(SqlType.UNKNOWN) && source instanceof Constant && source.value() instanceof String name) {
            RegClass relation = planning.planner.names().regClass(name);
            planning.planner.noteUse((int) relation.oid());
            return new Constant(SqlType.REGCLASS, relation);
        }
        if (source.type().id().isString()) {
            return Strict.unary(
                    SqlType.REGCLASS,
                    source,
                    name -> session.catalog().current().regClass((String) name));
        }
        Expr oid = find(source, SqlType.OID, Context.IMPLICIT);
        return oid == null
                ? null
                : Strict.unary(
                        SqlType.REGCLASS,
                        oid,
                        value -> session.catalog().current().regClass((Long) value));
    }
}
