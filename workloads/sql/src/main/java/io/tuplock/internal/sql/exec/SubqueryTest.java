package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.expr.Expr;
import org.jspecify.annotations.Nullable;

/** IN or ANY of a subquery, which is read only as far as the first match. */
public record SubqueryTest(QueryNode query, Expr test) implements Subplan.Evaluation {
    @Override
    public @Nullable Object value() {
        Boolean found = false;
        query.open();
        while (!Boolean.TRUE.equals(found) && query.next() != null) {
            Boolean matches = (Boolean) test.value();
            found = Boolean.FALSE.equals(matches) ? found : matches;
        }
        query.close();
        return found;
    }
}
