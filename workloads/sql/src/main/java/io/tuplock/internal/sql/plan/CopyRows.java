package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.client.CopySource;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.exec.ExprText;
import io.tuplock.internal.sql.exec.PlanText;
import io.tuplock.internal.sql.exec.RowSource;
import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.table.Interrupts;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes whole rows of what COPY FROM reads, by adding the defaults, and keeps those that meet its WHERE. */
final class CopyRows implements RowSource {
    private final Supplier<CopySource> start;
    private final Interrupts interrupts;
    private final int[] columns;
    private final List<Expr> defaults;
    private final Expr condition;
    private final FromRow row;
    private final @Nullable Object[] read;
    private final @Nullable Object[] whole;
    private @Nullable CopySource data;

    /** The data holds these {@code columns} of the table. The condition reads {@code row}. */
    CopyRows(
            Supplier<CopySource> start,
            Interrupts interrupts,
            int[] columns,
            List<Expr> defaults,
            Expr condition,
            FromRow row) {
        this.start = start;
        this.interrupts = interrupts;
        this.columns = columns;
        this.defaults = defaults;
        this.condition = condition;
        this.row = row;
        read = new Object[columns.length];
        whole = new Object[defaults.size()];
    }

    @Override
    public void open() {
        data = start.get();
    }

    @Override
    public boolean next() {
        while (Objects.requireNonNull(data).next(read)) {
            interrupts.check();
            Arrays.fill(whole, CopySource.DEFAULT);
            for (int i = 0; i < columns.length; i++) {
                if (read[i] == CopySource.DEFAULT
                        && defaults.get(columns[i]) instanceof Constant none
                        && none.value() == null) {
                    throw Errors.error("22P04", "unexpected default marker in COPY data: the column has no default");
                }
                whole[columns[i]] = read[i];
            }
            for (int column = 0; column < whole.length; column++) {
                if (whole[column] == CopySource.DEFAULT) {
                    whole[column] = defaults.get(column).value();
                }
            }
            row.set(whole);
            if (condition.holds()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean recheck(BooleanSupplier accepts) {
        return accepts.getAsBoolean();
    }

    @Override
    public PlanText explain(ExprText text) {
        return new PlanText("Copy");
    }
}
