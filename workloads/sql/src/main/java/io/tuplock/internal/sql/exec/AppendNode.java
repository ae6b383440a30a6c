package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.expr.FromRow;
import java.util.List;
import java.util.function.BooleanSupplier;

/** UNION ALL. Its branches all move one row, and each starts only when the one before has ended. */
public final class AppendNode implements RowSource {
    private final List<RowSource> branches;
    private final FromRow row;
    private int current;

    public AppendNode(List<RowSource> branches, FromRow row) {
        this.branches = branches;
        this.row = row;
    }

    @Override
    public void expect(long rows) {
        branches.forEach(branch -> branch.expect(rows));
    }

    @Override
    public void open() {
        close();
        current = 0;
        branches.get(0).open();
    }

    @Override
    public boolean next() {
        while (!branches.get(current).next()) {
            if (current == branches.size() - 1) {
                return false;
            }
            branches.get(current++).close();
            branches.get(current).open();
        }
        return true;
    }

    @Override
    public void close() {
        branches.get(current).close();
    }

    @Override
    public boolean recheck(BooleanSupplier accepts) {
        return !row.isNull() && accepts.getAsBoolean();
    }

    @Override
    public PlanText explain(ExprText text) {
        return new PlanText(
                "Append", branches.stream().map(each -> each.explain(text)).toArray(PlanText[]::new));
    }
}
