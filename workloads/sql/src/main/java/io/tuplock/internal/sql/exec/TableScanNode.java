package io.tuplock.internal.sql.exec;

import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.sql.access.AccessPath;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;

/** Reads the rows of one stored table that meet some conditions. A recheck tests them all, the index's included. */
public final class TableScanNode implements RowSource {
    private final PlanState state;
    private final FromRow row;
    private final List<Expr> conditions;
    private final List<Expr> inTestOrder;
    private final AccessPath path;
    private final boolean isLocked;

    /** The last recheck in which its row failed the index's conditions. */
    private long spentIn = -1;

    /** The table {@code isLocked} if the statement locks or changes its rows. */
    public TableScanNode(PlanState state, FromRow row, List<Expr> conditions, AccessPath path, boolean isLocked) {
        this.isLocked = isLocked;
        this.state = state;
        this.row = row;
        this.conditions = conditions;
        this.inTestOrder = AccessPath.inTestOrder(conditions);
        this.path = path;
        state.addScan(this);
    }

    @Override
    public void open() {
        path.open(state.heap(), state.snapshot());
    }

    @Override
    public boolean next() {
        boolean found = path.next();
        state.charge(Step.OPERATOR, path.takeOperators());
        return found;
    }

    @Override
    public void close() {
        path.close();
    }

    /** PostgreSQL discards a locked row that fails the index's conditions, so no later outer row can find it. */
    @Override
    public boolean recheck(BooleanSupplier accepts) {
        if (row.isNull() || spentIn == state.rechecks) {
            return false;
        } else if (state.passesRecheck(inTestOrder)) {
            return accepts.getAsBoolean();
        } else if (isLocked
                && state.rerunsInRecheck
                && !path.indexConditions().stream().allMatch(Expr::holds)) {
            spentIn = state.rechecks;
        }
        return false;
    }

    String describe() {
        return path.explain("", expression -> "").get(0).strip();
    }

    @Override
    public PlanText explain(ExprText text) {
        List<String> lines = path.explain(Objects.requireNonNullElse(text.alias(row), ""), each -> text.of(each, row));
        PlanText plan = new PlanText(lines.get(0).strip()).scanning(row);
        lines.subList(1, lines.size()).forEach(plan::detail);
        return plan.evaluates(conditions, text);
    }
}
