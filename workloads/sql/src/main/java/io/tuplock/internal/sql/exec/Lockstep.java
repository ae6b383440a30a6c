package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.expr.FromRow;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Functions that give their rows side by side. Those that end first are padded with NULLs. */
public final class Lockstep implements RowSource {
    private final List<FunctionScan> functions;
    private final FromRow ordinality;
    private final boolean[] ended;
    private long count;

    /** {@code ordinality} gets the number of each row. */
    public Lockstep(List<FunctionScan> functions, FromRow ordinality) {
        this.functions = functions;
        this.ordinality = ordinality;
        this.ended = new boolean[functions.size()];
    }

    @Override
    public void open() {
        functions.forEach(FunctionScan::open);
        Arrays.fill(ended, false);
        count = 0;
    }

    @Override
    public boolean next() {
        boolean found = false;
        for (int i = 0; i < ended.length; i++) {
            ended[i] = ended[i] || !functions.get(i).next();
            if (ended[i]) {
                functions.get(i).row().setNull();
            }
            found |= !ended[i];
        }
        ordinality.set(new Object[] {++count});
        return found;
    }

    @Override
    public boolean recheck(BooleanSupplier accepts) {
        return !ordinality.isNull() && accepts.getAsBoolean();
    }

    @Override
    public PlanText explain(ExprText text) {
        return functions.get(0).explain(text);
    }
}
