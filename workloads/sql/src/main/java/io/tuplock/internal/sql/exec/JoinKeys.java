package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.expr.AnyOf;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The values by which a row met each {@code IN (SELECT ...)} of its scan. PostgreSQL runs such a condition as a join,
 * and rechecks a later version against the one row that it was joined to: another value of the set will not do.
 */
final class JoinKeys {
    private final List<AnyOf> joins = new ArrayList<>();
    private final @Nullable Object[] matched;

    JoinKeys(List<Expr> conjuncts) {
        for (Expr conjunct : conjuncts) {
            if (conjunct instanceof AnyOf any && any.isSemiJoin()) {
                joins.add(any);
            }
        }
        matched = new Object[joins.size()];
    }

    void remember() {
        for (int i = 0; i < matched.length; i++) {
            matched[i] = joins.get(i).operand().value();
        }
    }

    /** Only for a version that passed the conditions, so that no key is NULL. */
    boolean areUnchanged() {
        for (int i = 0; i < matched.length; i++) {
            AnyOf join = joins.get(i);
            Object now = Objects.requireNonNull(join.operand().value());
            if (Values.compare(join.operandType(), now, Objects.requireNonNull(matched[i])) != 0) {
                return false;
            }
        }
        return true;
    }
}
