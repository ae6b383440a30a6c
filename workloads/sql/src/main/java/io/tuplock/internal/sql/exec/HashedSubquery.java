package io.tuplock.internal.sql.exec;

import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.sql.expr.CompareExpr;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.Values;
import io.tuplock.internal.sql.type.SqlType;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** IN of a subquery that reads no outer row. All of it is read when the first row is tested. */
public final class HashedSubquery implements Subplan.Evaluation, ExecutorRun.Participant {
    private final PlanState state;
    private final QueryNode query;
    private final List<Expr> operands;
    private final List<SqlType> types;
    private final Set<@Nullable Object[]> complete;
    private final Set<@Nullable Object[]> withNulls;
    private boolean loaded;
    private long tested;

    /** The query gives the right sides of the equalities. */
    public HashedSubquery(PlanState state, QueryNode query, List<CompareExpr> equalities) {
        this.state = state;
        this.query = query;
        this.operands = equalities.stream().map(CompareExpr::left).toList();
        this.types = equalities.stream().map(CompareExpr::operandType).toList();
        this.complete = new TreeSet<>(Values.rowOrder(types));
        this.withNulls = new TreeSet<>(Values.rowOrder(types));
        state.participants.add(this);
    }

    @Override
    public QueryNode query() {
        return query;
    }

    @Override
    public @Nullable Object value() {
        @Nullable Object[] key = loadedKey();
        if (Values.hasNull(key)) {
            return (mayMatch(key, withNulls) || mayMatch(key, complete)) ? null : false;
        }
        if (complete.contains(key)) {
            return true;
        }
        return mayMatch(key, withNulls) ? null : false;
    }

    private @Nullable Object[] loadedKey() {
        if (!loaded) {
            query.run(row -> {
                HeldRows.check(complete.size() + withNulls.size() + 1, row);
                state.charge(Step.HOLD_ROW, 1);
                (Values.hasNull(row) ? withNulls : complete).add(row.clone());
                return true;
            });
            loaded = true;
        }
        state.charge(Step.HASH_LOOKUP, 1);
        return HeldRow.evaluate(operands);
    }

    /** Whether some row differs from the key only where one of them is NULL. */
    private boolean mayMatch(@Nullable Object[] key, Set<@Nullable Object[]> rows) {
        return rows.stream()
                .anyMatch(row -> IntStream.range(0, key.length)
                        .allMatch(i -> key[i] == null
                                || row[i] == null
                                || Values.compareNullsLast(types.get(i), key[i], row[i]) == 0));
    }

    /**
     * Stands in for an EXISTS whose only ties to the outer row are these equalities, once that has run so often that
     * reading its tables whole is cheaper.
     */
    public Subplan.Evaluation after(double runs, Subplan.Evaluation exists) {
        return new Subplan.Evaluation() {
            @Override
            public @Nullable Object value() {
                return ++tested <= runs ? exists.value() : (Object) complete.contains(loadedKey());
            }

            @Override
            public QueryNode query() {
                return exists.query();
            }
        };
    }

    @Override
    public void start() {
        release();
    }

    @Override
    public void release() {
        loaded = false;
        tested = 0;
        complete.clear();
        withNulls.clear();
    }
}
