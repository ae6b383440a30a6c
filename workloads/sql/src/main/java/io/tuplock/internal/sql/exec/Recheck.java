package io.tuplock.internal.sql.exec;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.exec.SubqueryJoin.Verdict;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.Junction;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How a scan's WHERE clause judges a later version of its row, for EvalPlanQual. */
final class Recheck {
    private final FromRow row;
    private final Expr plain;
    private final List<SubqueryJoin> joins = new ArrayList<>();
    private FromRow.@Nullable Saved scanned;

    Recheck(FromRow row, List<Expr> conjuncts) {
        this.row = row;
        List<Expr> others = new ArrayList<>();
        for (Expr conjunct : conjuncts) {
            SubqueryJoin join = SubqueryJoin.of(conjunct, row);
            if (join == null) {
                others.add(conjunct);
            } else {
                joins.add(join);
            }
        }
        plain = Junction.allOf(others);
    }

    /** Comes before locking or changing the row that the scan is at, either of which may end in a recheck. */
    void prepare() {
        if (!joins.isEmpty()) {
            scanned = row.save();
        }
    }

    /** Tests a later version of the row that the scan is at, and moves the row there. */
    boolean test(HeapTuple version) {
        row.set(version, row.origin());
        return plain.holds() && (joins.isEmpty() || joinsHold(version));
    }

    private boolean joinsHold(HeapTuple version) {
        FromRow.Saved later = row.save();
        Set<Verdict> verdicts = EnumSet.noneOf(Verdict.class);
        for (SubqueryJoin join : joins) {
            verdicts.add(join.recheck(row, Objects.requireNonNull(scanned), later));
        }
        row.set(version, later.origin());
        if (verdicts.contains(Verdict.FAILS)) {
            return false;
        }
        if (verdicts.contains(Verdict.DEPENDS_ON_PLAN)) {
            TuplockException refusal = Errors.error(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "rechecking this subquery after a concurrent update is not supported");
            throw ErrorFields.withHint(
                    refusal,
                    "PostgreSQL's answer depends on its plan. Write (condition) IS TRUE, and both run the subquery again.");
        }
        return true;
    }
}
