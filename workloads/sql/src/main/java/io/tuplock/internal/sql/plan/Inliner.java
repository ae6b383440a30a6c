package io.tuplock.internal.sql.plan;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Expressions;
import io.tuplock.internal.sql.ast.ObjectDefinition;
import io.tuplock.internal.sql.ast.PlStatement;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.catalog.RoutineDef;
import io.tuplock.internal.sql.catalog.SessionCatalog;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.optimizer.Exprs;
import io.tuplock.internal.sql.optimizer.Sublink;
import io.tuplock.internal.sql.type.Casts;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.sql.type.TypeId;
import io.tuplock.model.TuplockException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts the body of a function in SQL in the place of a call, where PostgreSQL does. Indexes and rechecks then see into it. */
final class Inliner {
    /** An argument of more operators than these is not worth computing twice. */
    private static final int MAX_REPEATED_COST = 10;

    /** The forms that look like calls, and may give a value for NULL. */
    private static final Set<String> NOT_STRICT = Set.of("coalesce", "nullif", "greatest", "least");

    private final Planning planning;
    private final RoutineDef routine;
    private final ObjectDefinition.Traits traits;
    private final List<Expr> arguments;
    private final List<String> names;

    Inliner(Planning planning, RoutineDef routine, List<Expr> arguments) {
        this.planning = planning;
        this.routine = routine;
        this.traits = routine.spec().traits();
        this.arguments = arguments;
        this.names = routine.spec().parameters().stream()
                .filter(ObjectDefinition.RoutineParameter::isInput)
                .map(ObjectDefinition.RoutineParameter::name)
                .toList();
    }

    /** The expression that is all the body, or null if the function must be called. */
    @Nullable
    Expr value(SqlType result) {
        if (!(body() instanceof Query.Select select)
                || select.targets().size() != 1
                || !select.equals(Query.Select.of(select.targets(), List.of(), null, Query.Ending.NONE))
                || result.id() == TypeId.RECORD) {
            return null;
        }
        Expression written = select.targets().get(0).value();
        List<Expression> parts = Expressions.parts(written);
        if (parts.stream().anyMatch(part -> part instanceof Expression.Subquery)
                || (traits.strict() && !parts.stream().allMatch(Inliner::isStrict))
                || !IntStream.range(0, arguments.size()).allMatch(i -> canSubstitute(i, parts))) {
            return null;
        }
        boolean wasMutable = planning.mutable;
        boolean tookNulls = planning.takesNulls;
        planning.mutable = false;
        planning.takesNulls = false;
        Expr value = inBody(
                scope -> new Binder(planning, scope).in("a function").bind(written, bound -> assigned(bound, result)));
        boolean breaksPromise = traits.volatility().equals("immutable")
                ? planning.mutable
                : traits.volatility().equals("stable")
                        && value != null
                        && value.isVolatile()
                        && arguments.stream().noneMatch(Expr::isVolatile);
        breaksPromise |= traits.strict()
                && (planning.takesNulls || (value != null && Exprs.parts(value).anyMatch(Inliner::joinsArrays)));
        planning.mutable |= wasMutable;
        planning.takesNulls = tookNulls;
        return breaksPromise || value == null ? null : value instanceof Sublink ? Exprs.neverJoined(value) : value;
    }

    /** The query that is all the body of a function in FROM, or null if the function must be called. */
    @Nullable
    Subselect rows(List<ResultColumn> columns) {
        Query query = body();
        if (query == null
                || !(query.body() instanceof Query.Select)
                || traits.strict()
                || traits.volatility().equals("volatile")
                || arguments.stream().anyMatch(each -> each.isVolatile() || Exprs.hasSublink(each, any -> true))) {
            return null;
        }
        return inBody(scope -> {
            Subselect select = planning.select(query, new Scope(scope), SelectAnalyzer.Use.PLAIN);
            List<Expr> targets = select.block().targets();
            if (targets.size() != columns.size()) {
                return null;
            }
            List<Expr> converted = IntStream.range(0, targets.size())
                    .mapToObj(i -> assigned(targets.get(i), columns.get(i).type()))
                    .toList();
            return new Subselect(
                    select.block().withTargets(converted), select.reads(), select.fromReads(), select.isFenced());
        });
    }

    /** A definition depends on the function, and not on what its body names. */
    private @Nullable Query body() {
        List<PlStatement> statements = routine.body().body().body();
        return traits.settings().isEmpty()
                        && !routine.result().is(SqlType.VOID)
                        && planning.definitionPart == null
                        && !planning.session.catalog().isNotingUses()
                        && !planning.inlining.contains(routine.oid())
                        && planning.inlinedCalls < Planning.MAX_INLINED_CALLS
                        && statements.size() == 1
                        && statements.get(0) instanceof PlStatement.Result result
                        && result.query().statement() instanceof Query query
                ? query
                : null;
    }

    private static boolean isStrict(Expression part) {
        return part instanceof Expression.ColumnName
                || part instanceof Expression.Parameter
                || part instanceof Expression.Literal
                || part instanceof Expression.Cast
                || part instanceof Expression.Prefix
                || part instanceof Expression.Not
                || part instanceof Expression.Infix
                || (part instanceof Expression.Call call && !NOT_STRICT.contains(call.name()));
    }

    private static boolean joinsArrays(Expr part) {
        return part.type().isArray() && part.written() instanceof Expression.Infix;
    }

    private boolean canSubstitute(int argument, List<Expression> parts) {
        long uses = parts.stream()
                .filter(part -> (part instanceof Expression.Parameter parameter && parameter.number() == argument + 1)
                        || (part instanceof Expression.ColumnName name
                                && name.name().equals(names.get(argument))))
                .count();
        Expr value = arguments.get(argument);
        return uses == 0
                ? !traits.strict()
                : uses == 1 || (!value.isVolatile() && !value.runsQuery() && value.cost() <= MAX_REPEATED_COST);
    }

    private Expr assigned(Expr value, SqlType type) {
        return planning.coercions.to(value, type, Casts.Context.ASSIGNMENT);
    }

    /** The body sees its parameters as the columns of an enclosing query, and nothing else of the statement. */
    private <T> @Nullable T inBody(Function<Scope, @Nullable T> analysis) {
        List<ResultColumn> columns = IntStream.range(0, names.size())
                .mapToObj(i -> new ResultColumn(names.get(i), arguments.get(i).type()))
                .toList();
        Scope scope = Scope.of(NamespaceItem.computed(routine.name(), columns, arguments, List.of()));
        scope.arguments = arguments;
        SessionCatalog catalog = planning.session.catalog();
        int viewDepth = planning.viewDepth++;
        int conditionalDepth = planning.coercions.conditionalDepth;
        planning.inlinedCalls++;
        planning.inlining.add(routine.oid());
        try {
            return catalog.under(catalog.current().path(), () -> Optional.ofNullable(analysis.apply(scope)))
                    .orElse(null);
        } catch (TuplockException e) {
            if (!e.sqlState().matches("(42|0A|22).*")) {
                throw ErrorFields.withoutPosition(e);
            }
            // It has an aggregate or a set, or else a mistake that the call will show again.
            return null;
        } finally {
            planning.inlining.remove(routine.oid());
            planning.viewDepth = viewDepth;
            planning.coercions.conditionalDepth = conditionalDepth;
        }
    }
}
