package io.tuplock.internal.sql.exec;

import java.util.List;
import java.util.function.BooleanSupplier;

/** The first row of each of several sources, which is all that min and max need of scans in their order. */
public final class FirstRows implements RowSource {
    private final List<RowSource> sources;
    private int opened;

    public FirstRows(List<RowSource> sources) {
        this.sources = sources;
    }

    @Override
    public void open() {
        close();
        opened = 0;
    }

    @Override
    public boolean next() {
        while (opened < sources.size()) {
            close();
            RowSource source = sources.get(opened++);
            source.open();
            if (source.next()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void close() {
        if (opened > 0) {
            sources.get(opened - 1).close();
        }
    }

    @Override
    public boolean recheck(BooleanSupplier accepts) {
        return opened > 0 && sources.get(opened - 1).recheck(accepts);
    }

    @Override
    public PlanText explain(ExprText text) {
        PlanText[] plans = sources.stream()
                .map(source -> new PlanText("Limit", source.explain(text)))
                .toArray(PlanText[]::new);
        return plans.length == 1 ? plans[0] : new PlanText("Append", plans);
    }
}
