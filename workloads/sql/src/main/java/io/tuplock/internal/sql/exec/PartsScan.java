package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.catalog.TableDef;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Reads a table's partitions one after another, each by a scan of its own. */
public final class PartsScan implements RowSource {
    private final TableParts parts;
    private final Map<Integer, RowSource> scans;
    private final boolean backward;
    private List<TableDef> tables = List.of();
    private int position;
    private @Nullable RowSource current;

    /** @param scans by the OID of each partition that has storage */
    public PartsScan(PlanState state, TableParts parts, Map<Integer, RowSource> scans, boolean backward) {
        this.backward = backward;
        this.parts = parts;
        this.scans = scans;
        state.addParts(parts);
    }

    @Override
    public void open() {
        close();
        tables = parts.current();
        position = 0;
    }

    @Override
    public boolean next() {
        while (current == null || !current.next()) {
            current = null;
            if (position == tables.size()) {
                return false;
            }
            current = scans.get(tables.get(backward ? tables.size() - 1 - position : position)
                    .oid());
            position++;
            if (current != null) {
                current.open();
            }
        }
        return true;
    }

    @Override
    public void close() {
        if (current != null) {
            current.close();
            current = null;
        }
    }

    @Override
    public boolean recheck(BooleanSupplier accepts) {
        return parts.recheck(scans, accepts);
    }

    @Override
    public PlanText explain(ExprText text) {
        PlanText[] plans =
                scans.values().stream().map(scan -> scan.explain(text)).toArray(PlanText[]::new);
        return plans.length == 1
                ? plans[0]
                : plans.length == 0
                        ? new PlanText("Result").detail("One-Time Filter: false")
                        : new PlanText("Append", plans);
    }
}
