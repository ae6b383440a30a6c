package io.tuplock.internal.sql.function;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.type.Casts;
import io.tuplock.internal.sql.type.SqlType;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One of the functions or operators of a name.
 *
 * @param names those of the parameters, if a call may name them or leave them out
 * @param defaults for the last of those parameters
 * @param instance makes it for the types of a call's arguments, or gives null if it cannot take them
 */
public record Overload(
        List<String> names,
        List<Expression> defaults,
        boolean givesRows,
        Function<List<SqlType>, @Nullable Signature> instance) {

    /** How well a function takes a call's arguments: below 0 if it cannot, and more for each that needs no cast. */
    public static int fit(List<SqlType> parameters, List<SqlType> arguments) {
        if (parameters.size() != arguments.size()) {
            return -1;
        }
        int fit = 0;
        for (int i = 0; i < parameters.size(); i++) {
            SqlType from = arguments.get(i);
            SqlType to = parameters.get(i);
            boolean relationName = from.id().isString() && to.is(SqlType.REGCLASS);
            if (!relationName && Casts.find(from, to, Casts.Context.IMPLICIT) == null) {
                return -1;
            }
            // A literal is taken for text if it can be, but that counts for less than any exact match.
            fit += from.is(to) ? parameters.size() + 1 : from.is(SqlType.UNKNOWN) && to.is(SqlType.TEXT) ? 1 : 0;
        }
        return fit;
    }
}
