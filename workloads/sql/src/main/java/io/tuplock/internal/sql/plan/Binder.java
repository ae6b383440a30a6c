package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Expressions;
import io.tuplock.internal.sql.ast.Program;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.expr.CompareExpr;
import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.Junction;
import io.tuplock.internal.sql.expr.Negation;
import io.tuplock.internal.sql.expr.NullTest;
import io.tuplock.internal.sql.expr.RoutineVariables;
import io.tuplock.internal.sql.type.Casts.Context;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.sql.type.TypeId;
import io.tuplock.model.TuplockException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Analyses the expressions of one level of a query, like transformExpr. */
final class Binder {
    final Planning planning;
    final Scope scope;
    final Coercions coercions;
    final OperatorBinder operators;

    Binder(Planning planning, Scope scope) {
        this.planning = planning;
        this.scope = scope;
        this.coercions = planning.coercions;
        this.operators = new OperatorBinder(planning);
    }

    /** Names the clause whose expressions come next. */
    Binder in(String clause) {
        scope.clause = clause;
        return this;
    }

    Expr bind(Expression expression) {
        try {
            return scope.grouping != null && scope.grouping.isKey(expression)
                    ? ungrouped(() -> dispatch(expression))
                    : dispatch(expression).writtenAs(expression);
        } catch (TuplockException e) {
            throw Errors.placed(e, expression.position());
        }
    }

    List<Expr> bindAll(List<Expression> expressions) {
        List<Expr> bound = new ArrayList<>(expressions.size());
        for (Expression expression : expressions) {
            bound.add(bind(expression));
        }
        return bound;
    }

    /** Binds an expression and converts it, blaming the expression if that fails. */
    Expr bind(Expression expression, UnaryOperator<Expr> conversion) {
        Expr bound = bind(expression);
        try {
            return conversion.apply(bound);
        } catch (TuplockException e) {
            throw Errors.placed(e, Expressions.start(expression));
        }
    }

    Expr condition(@Nullable Expression expression, String construct) {
        return expression == null
                ? Constant.TRUE
                : bind(expression, bound -> coercions.argument(bound, SqlType.BOOL, construct));
    }

    Expr where(@Nullable Expression expression) {
        return in("WHERE").condition(expression, "WHERE");
    }

    /** Binds something that sees single rows, though the query around it sees groups. */
    <T> T ungrouped(Supplier<T> bind) {
        Grouping grouping = scope.grouping;
        scope.grouping = null;
        T bound = bind.get();
        scope.grouping = grouping;
        return bound;
    }

    /** Binds something that may never be evaluated, so that its constants must not fail now. */
    <T> T conditionally(Supplier<T> bind) {
        coercions.conditionalDepth++;
        T bound = bind.get();
        coercions.conditionalDepth--;
        return bound;
    }

    /** The same, for something that is no branch, and so may hold a set-returning function. */
    <T> T unevaluated(Supplier<T> bind) {
        boolean before = coercions.unevaluated;
        coercions.unevaluated = true;
        T bound = bind.get();
        coercions.unevaluated = before;
        return bound;
    }

    private Expr dispatch(Expression expression) {
        if (expression instanceof Expression.ColumnName name) {
            return columnOrVariable(name);
        } else if (expression instanceof Expression.Literal literal) {
            return literal(literal);
        } else if (expression instanceof Expression.Parameter parameter) {
            Expr argument = scope.argument(parameter.number());
            return argument != null ? argument : planning.state.parameters().reference(parameter.number());
        } else if (expression instanceof Expression.Infix infix) {
            return infix.left() instanceof Expression.Row left
                            && infix.right() instanceof Expression.Row right
                            && CompareExpr.Kind.of(infix.operator()) != null
                    ? new RowBinder(this).compare(infix.operator(), left, right)
                    : operators.infix(infix.operator(), bind(infix.left()), bind(infix.right()));
        } else if (expression instanceof Expression.Prefix prefix) {
            return operators.prefix(prefix.operator(), bind(prefix.operand()));
        } else if (expression instanceof Expression.Junction junction) {
            return junction(junction);
        } else if (expression instanceof Expression.Call call) {
            return new CallBinder(this).bind(call);
        } else if (expression instanceof Expression.Cast cast) {
            SqlType type = planning.planner.type(cast.type());
            return cast.operand() instanceof Expression.ArrayOf array && type.isArray()
                    ? new RowBinder(this).array(array, type)
                    : coercions.to(bind(cast.operand()), type, Context.EXPLICIT);
        } else if (expression instanceof Expression.Case choice) {
            return conditionally(() -> choice(choice));
        } else if (expression instanceof Expression.InList in) {
            return in.operand() instanceof Expression.Row ? junction(equalities(in)) : new SetBinder(this).inList(in);
        } else if (expression instanceof Expression.Any any) {
            return new SetBinder(this).any(any);
        } else if (expression instanceof Expression.ArrayOf array) {
            return new RowBinder(this).array(array, null);
        } else if (expression instanceof Expression.Row row) {
            return new RowBinder(this).row(row);
        } else if (expression instanceof Expression.Field field) {
            return new RowBinder(this).field(bind(field.row()), field.name());
        } else if (expression instanceof Expression.Subscript subscript) {
            return new RowBinder(this).subscript(subscript);
        } else if (expression instanceof Expression.Subquery subquery) {
            return new SublinkBinder(this).value(subquery);
        }
        return test(expression);
    }

    private Expr columnOrVariable(Expression.ColumnName name) {
        RoutineVariables variables = planning.variables();
        if (variables == null) {
            return scope.column(name);
        }
        boolean isColumn = scope.hasColumn(name);
        Expr variable = isColumn && variables.conflict() == Program.Conflict.USE_COLUMN
                ? null
                : variables.find(name.table(), name.name());
        if (variable != null && isColumn && variables.conflict() == Program.Conflict.ERROR) {
            throw NamespaceItem.ambiguous(name.table() == null ? name.name() : name.table() + "." + name.name());
        }
        return variable == null ? scope.column(name) : variable;
    }

    private static Expression.Junction equalities(Expression.InList in) {
        List<Expression> each = in.items().stream()
                .<Expression>map(item -> new Expression.Infix("=", in.operand(), item, in.position()))
                .toList();
        return new Expression.Junction(false, each, in.position());
    }

    private Expr test(Expression expression) {
        if (expression instanceof Expression.Not not) {
            Expr operand = condition(not.operand(), "NOT");
            // IS NOT NULL comes as a NOT in the very place of its IS NULL. For a row it is no negation.
            boolean ofRow = not.operand() instanceof Expression.IsNull isNull
                    && isNull.position() == not.position()
                    && operand.inputs().stream().anyMatch(input -> input.type().id() == TypeId.RECORD);
            return ofRow
                    ? RowBinder.isComplete(operand.inputs().get(0))
                    : coercions.fold(new Negation(operand), operand);
        } else if (expression instanceof Expression.IsNull isNull) {
            Expr operand = bind(isNull.operand());
            Expr test = new NullTest(operand);
            return operand.type().id() == TypeId.RECORD ? test : coercions.fold(test, operand);
        } else if (expression instanceof Expression.IsBoolean is) {
            String word = is.value() == null ? "UNKNOWN" : is.value() ? "TRUE" : "FALSE";
            Expr operand = condition(is.operand(), "IS " + word);
            return Expr.of(SqlType.BOOL, List.of(operand), () -> Objects.equals(operand.value(), is.value()));
        } else if (expression instanceof Expression.IsDistinct distinct) {
            OperatorBinder.Comparands pair = operators.comparands("=", bind(distinct.left()), bind(distinct.right()));
            return Expr.of(
                    SqlType.BOOL,
                    List.of(pair.left(), pair.right()),
                    () -> !pair.isSameAsRight(pair.left().value()));
        }
        throw Errors.error(Errors.SYNTAX_ERROR, "DEFAULT is not allowed in this context");
    }

    private static Constant literal(Expression.Literal literal) {
        String text = literal.text();
        return switch (literal.kind()) {
            case NULL -> new Constant(SqlType.UNKNOWN, null);
            case STRING -> new Constant(SqlType.UNKNOWN, text);
            case BOOLEAN -> new Constant(SqlType.BOOL, text.equalsIgnoreCase("true"));
            case NUMBER -> number(text);
        };
    }

    /** A whole number has the narrowest of integer, bigint and numeric that holds it. */
    private static Constant number(String text) {
        if (text.length() <= "-9223372036854775808".length()
                && text.chars().allMatch(c -> c >= '0' ? c <= '9' : c == '-')) {
            BigInteger whole = new BigInteger(text);
            if (whole.bitLength() < Integer.SIZE) {
                return new Constant(SqlType.INT4, whole.intValue());
            }
            if (whole.bitLength() < Long.SIZE) {
                return new Constant(SqlType.INT8, whole.longValue());
            }
        }
        return new Constant(SqlType.NUMERIC, SqlType.NUMERIC.parse(text));
    }

    /** A constant that decides the outcome stands for the whole, and what follows it may fail without harm. */
    private Expr junction(Expression.Junction junction) {
        String construct = junction.and() ? "AND" : "OR";
        List<Expr> operands = new ArrayList<>();
        Expr decisive = null;
        for (Expression operand : junction.operands()) {
            Expr bound = decisive == null
                    ? condition(operand, construct)
                    : conditionally(() -> condition(operand, construct));
            if (bound instanceof Constant && Objects.equals(bound.value(), !junction.and())) {
                decisive = bound;
            }
            operands.add(bound);
        }
        if (decisive != null) {
            return decisive;
        }
        // An operand that cannot decide goes, so that an index can serve what is left of ($1 IS NULL OR a = $1).
        operands.removeIf(each -> each instanceof Constant && each.value() != null);
        return operands.isEmpty()
                ? new Constant(SqlType.BOOL, junction.and())
                : operands.size() == 1 ? operands.get(0) : new Junction(junction.and(), operands);
    }

    private Expr choice(Expression.Case choice) {
        Expr subject = choice.subject() == null ? null : coercions.known(bind(choice.subject()));
        @Nullable Object[] held = new Object[1];
        List<Expr> conditions = new ArrayList<>();
        List<Expr> given = new ArrayList<>();
        for (Expression.When branch : choice.branches()) {
            conditions.add(
                    subject == null
                            ? condition(branch.condition(), "CASE/WHEN")
                            : operators.compare(
                                    "=", Expr.of(subject.type(), List.of(), () -> held[0]), bind(branch.condition())));
            given.add(bind(branch.result()));
        }
        // PostgreSQL looks at ELSE first when it chooses the type.
        given.add(0, choice.otherwise() == null ? new Constant(SqlType.UNKNOWN, null) : bind(choice.otherwise()));
        List<Expr> results = coercions.unify(given, "CASE");
        List<Expr> inputs = Stream.of(conditions.stream(), results.stream(), Stream.ofNullable(subject))
                .flatMap(part -> part)
                .toList();
        return Expr.of(Coercions.typeOf(results), inputs, () -> {
            held[0] = subject == null ? null : subject.value();
            for (int i = 0; i < conditions.size(); i++) {
                if (conditions.get(i).holds()) {
                    return results.get(i + 1).value();
                }
            }
            return results.get(0).value();
        });
    }
}
