package io.tuplock.internal.sql.plan;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Expressions;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.model.TuplockException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A subquery in FROM runs whole here, where PostgreSQL first moves the outer WHERE into it. That shows only if the
 * subquery does something to each row, such as locking it, and then the statement is refused.
 */
final class SideEffects {
    private static final Pattern FUNCTIONS =
            Pattern.compile("pg_(try_)?advisory_\\w+|pg_sleep|pg_(cancel|terminate)_backend|set_config");

    private SideEffects() {}

    static boolean areHadBy(String function) {
        return FUNCTIONS.matcher(function).matches();
    }

    static void refuseFilterOutside(Query.Select outer) {
        List<String> filtered = outer.where() == null ? List.of() : Expressions.columnNames(outer.where());
        for (Query.Select inner = unfenced(outer); inner != null; inner = unfenced(inner)) {
            Query.Locking clause = inner.ending().locking();
            if (clause != null) {
                throw refusal(clause.position(), clause.clause(), "lock all its rows");
            }
            // A condition on the result of such a call stays outside in PostgreSQL too.
            List<String> results = inner.targets().stream()
                    .filter(target -> callIn(Stream.of(target.value())).isPresent())
                    .map(TargetList::nameOf)
                    .toList();
            Optional<Expression.Call> call = callIn(
                    Stream.concat(inner.targets().stream().map(Query.Target::value), Stream.ofNullable(inner.where())));
            if (call.isPresent() && (filtered.isEmpty() || !results.containsAll(filtered))) {
                throw refusal(call.get().position(), call.get().name(), "call it for all its rows");
            }
        }
    }

    /** The subquery in FROM, unless LIMIT or OFFSET keeps conditions out of it. */
    private static Query.@Nullable Select unfenced(Query.Select select) {
        return select.from() != null
                        && select.from().source() instanceof Query.QuerySource subquery
                        && subquery.query().body() instanceof Query.Select inner
                        && inner.ending().limit() == null
                        && inner.ending().offset() == null
                ? inner
                : null;
    }

    private static Optional<Expression.Call> callIn(Stream<Expression> expressions) {
        return expressions
                .flatMap(expression -> Expressions.parts(expression).stream())
                .flatMap(part -> part instanceof Expression.Call call ? Stream.of(call) : Stream.empty())
                .filter(call -> areHadBy(call.name()))
                .findFirst();
    }

    private static TuplockException refusal(int position, String cause, String effect) {
        return ErrorFields.withHint(
                Errors.unsupported(position, "WHERE outside a subquery with " + cause),
                "Put the condition inside the subquery, or add OFFSET 0 there to " + effect + ".");
    }
}
