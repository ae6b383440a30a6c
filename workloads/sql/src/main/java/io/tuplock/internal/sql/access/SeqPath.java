package io.tuplock.internal.sql.access;

import io.tuplock.internal.sql.expr.ColumnValue;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.internal.table.SeqScan;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.TupleFilter;
import io.tuplock.internal.xact.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads every page. Rows come in the order in which their visible versions lie. */
final class SeqPath extends AccessPath implements TupleFilter {
    private final TupleFilter conditions;
    private final double realShare;

    /** An equality of integers, which rejects most rows before any expression is evaluated. */
    private final @Nullable Expr quickValue;

    private final int quickColumn;
    private long quickKey;
    private @Nullable SeqScan scan;

    SeqPath(Goal goal, Price price, double realShare, int orderedKeys, List<ScanKey> keys) {
        super(goal, price, orderedKeys);
        this.realShare = realShare;
        conditions = filter(goal.conditions());
        ScanKey quick = null;
        // A volatile condition must see every row, and so must a subquery, which may lock.
        if (goal.conditions().stream().noneMatch(each -> each.isVolatile() || each.runsQuery())) {
            quick = keys.stream().filter(SeqPath::isQuick).findFirst().orElse(null);
        }
        quickValue = quick == null ? null : quick.value();
        quickColumn = quick == null ? -1 : goal.origin().columns()[((ColumnValue) quick.subject()).column()];
    }

    private static boolean isQuick(ScanKey key) {
        return key.fixesSubject()
                && key.subject() instanceof ColumnValue
                && key.subject().type().id().isInteger()
                && key.value().isKnownAtStart();
    }

    @Override
    public double costOnceCounted() {
        return realShare * totalCost();
    }

    @Override
    public String visitOrder() {
        return "heap";
    }

    @Override
    public List<Expr> indexConditions() {
        return List.of();
    }

    @Override
    public List<String> explain(String alias, Function<Expr, String> text) {
        List<String> lines = new ArrayList<>(List.of("Seq Scan" + onTable(alias)));
        addDetail(lines, "Filter", goal.conditions(), text);
        return lines;
    }

    @Override
    public void open(HeapSession session, Snapshot snapshot) {
        if (scan == null) {
            scan = new SeqScan(session);
        }
        if (quickValue != null) {
            quickKey =
                    quickValue.integer(); // A NULL reads as 0, and the rows that pass then fail the condition itself.
        }
        scan.open(goal.table().relation(), snapshot, quickValue == null ? conditions : this);
    }

    @Override
    public boolean test(HeapTuple tuple) {
        return !tuple.isNull(quickColumn) && tuple.getFixed(quickColumn) == quickKey && conditions.test(tuple);
    }

    @Override
    public boolean next() {
        return Objects.requireNonNull(scan).next();
    }

    @Override
    public void close() {
        if (scan != null) {
            scan.close();
        }
    }
}
