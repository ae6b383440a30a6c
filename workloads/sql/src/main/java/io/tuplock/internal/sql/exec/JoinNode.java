package io.tuplock.internal.sql.exec;

import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.sql.access.Costs;
import io.tuplock.internal.sql.expr.CompareExpr;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.Junction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** What all methods of joining share: which rows come out, and the recheck. A method only finds the candidates. */
public abstract class JoinNode implements RowSource {
    /**
     * A join, whatever its method.
     *
     * @param keys equalities with the outer side on the left, which a hash or merge join serves
     * @param conditions whatever else a match must meet
     * @param singleMatch whether an outer row is done with after its first match
     */
    public record Join(
            JoinKind kind,
            NodeInput outer,
            NodeInput inner,
            List<CompareExpr> keys,
            List<Expr> conditions,
            boolean singleMatch) {}

    final PlanState state;
    final JoinKind kind;
    final NodeInput outer;
    final NodeInput inner;

    private final Join join;
    private final Expr condition;
    private final int operators;
    private FromRow.Saved @Nullable [] setAside;
    private boolean outerEnded;
    private boolean searching;
    private boolean matched;

    JoinNode(PlanState state, Join join) {
        this.state = state;
        this.join = join;
        kind = join.kind;
        outer = join.outer;
        inner = join.inner;
        condition = Junction.allOf(join.conditions);
        operators = Costs.operators(join.conditions);
    }

    abstract void openSides();

    /** Moves to the next outer row, and starts the search for its candidates. */
    abstract boolean nextOuter();

    /** Moves to the next inner row that has the outer row's keys. */
    abstract boolean nextCandidate();

    /** Notes that the candidate matches. */
    void noteMatch() {}

    /** Moves to an inner row that no outer row has matched, and none will. */
    boolean nextUnmatchedInner(boolean outerEnded) {
        return false;
    }

    @Override
    public final void open() {
        setAside = null;
        outerEnded = false;
        searching = false;
        openSides();
    }

    @Override
    public final boolean next() {
        if (setAside != null) {
            outer.rows().restore(setAside);
            setAside = null;
        }
        while (true) {
            state.heap().interrupts().check();
            if (kind.keepsUnmatchedInner() && nextUnmatchedInner(outerEnded)) {
                setAside = outer.rows().borrow();
                outer.rows().setNull();
                return true;
            } else if (outerEnded) {
                return false;
            } else if (!searching) {
                searching = nextOuter();
                outerEnded = !searching;
                matched = false;
            } else if (nextCandidate()) {
                state.charge(Step.JOIN_PAIR, 1);
                state.charge(Step.OPERATOR, operators - 1);
                if (condition.holds() && givesMatch()) {
                    return true;
                }
            } else {
                searching = false;
                if (!matched && kind.keepsUnmatchedOuter()) {
                    inner.rows().setNull();
                    return true;
                }
            }
        }
    }

    final boolean isByKeysAlone() {
        return join.conditions.isEmpty();
    }

    private boolean givesMatch() {
        matched = true;
        searching = !join.singleMatch;
        noteMatch();
        return !kind.isAnti();
    }

    @Override
    public final void close() {
        outer.source().close();
        inner.source().close();
    }

    /** As in the join itself, inner rows without a match come last. */
    @Override
    public final boolean recheck(BooleanSupplier accepts) {
        if (!kind.keepsUnmatchedInner()) {
            return outer.source().recheck(() -> recheckPairs(inner, accepts, () -> unmatched(inner, accepts)));
        }
        List<HeldRow> lonely = new ArrayList<>();
        BooleanSupplier putOff = () -> !lonely.add(inner.rows().hold(HeldRow.NO_KEYS));
        if (inner.source().recheck(() -> recheckPairs(outer, accepts, putOff))
                || (kind == JoinKind.FULL
                        && outer.source()
                                .recheck(() -> recheckPairs(inner, () -> false, () -> unmatched(inner, accepts))))) {
            return true;
        }
        for (HeldRow row : lonely) {
            inner.rows().restore(row.rows);
            if (unmatched(outer, accepts)) {
                return true;
            }
        }
        return false;
    }

    /** Tries the matches that the row of one side has in the {@code other}. */
    private boolean recheckPairs(NodeInput other, BooleanSupplier accepts, BooleanSupplier withoutMatch) {
        boolean[] anyMatch = {false};
        boolean found = other.source().recheck(() -> {
            boolean matches = state.passesRecheck(join.keys) && state.passesRecheck(join.conditions);
            anyMatch[0] |= matches;
            return matches && (kind.isAnti() || accepts.getAsBoolean());
        });
        return anyMatch[0]
                ? found && !kind.isAnti()
                : (kind.keepsUnmatchedOuter() || kind.keepsUnmatchedInner()) && withoutMatch.getAsBoolean();
    }

    private static boolean unmatched(NodeInput absent, BooleanSupplier accepts) {
        FromRow.Saved[] given = absent.rows().borrow();
        absent.rows().setNull();
        if (accepts.getAsBoolean()) {
            return true;
        }
        absent.rows().restore(given);
        return false;
    }

    final PlanText explain(String name, String keysLabel, PlanText innerPlan, ExprText text) {
        return new PlanText(name, outer.source().explain(text), innerPlan)
                .condition(keysLabel, join.keys, text)
                .condition("Join Filter", join.conditions, text);
    }
}
