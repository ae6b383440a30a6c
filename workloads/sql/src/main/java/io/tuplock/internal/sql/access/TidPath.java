package io.tuplock.internal.sql.access;

import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.SystemColumn;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.internal.table.TidScan;
import io.tuplock.internal.tuple.TupleFilter;
import io.tuplock.internal.xact.Snapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Fetches the versions that an equality on {@code ctid} names. They come in the order of the heap. */
final class TidPath extends AccessPath {
    private final ScanKey key;
    private final TupleFilter others;
    private @Nullable TidScan scan;

    TidPath(Goal goal, ScanKey key, boolean disabled, int orderedKeys) {
        super(goal, price(goal, key, disabled), orderedKeys);
        this.key = key;
        this.others = filter(conditionsBut(indexConditions()));
    }

    static boolean serves(ScanKey key) {
        return key.isEquality() && key.form() != ScanKey.Form.NULL_TEST && SystemColumn.isCtid(key.subject());
    }

    /** PostgreSQL expects each version to be on a page of its own. */
    private static Price price(Goal goal, ScanKey key, boolean disabled) {
        double versions = key.fixesSubject() ? 1 : ScanKey.expectedItems(key.value());
        double startup = Costs.of(List.of(key.condition()));
        double each = Costs.RANDOM_PAGE + Costs.TUPLE + Costs.of(goal.conditions()) - startup;
        return new Price(startup, startup + versions * each, disabled);
    }

    @Override
    public String visitOrder() {
        return key.fixesSubject() ? "" : "heap";
    }

    @Override
    public List<Expr> indexConditions() {
        return List.of(key.condition());
    }

    @Override
    public List<String> explain(String alias, Function<Expr, String> text) {
        List<String> lines = new ArrayList<>(List.of("Tid Scan" + onTable(alias)));
        addDetail(lines, "TID Cond", indexConditions(), text);
        addDetail(lines, "Filter", conditionsBut(indexConditions()), text);
        return lines;
    }

    @Override
    public void open(HeapSession session, Snapshot snapshot) {
        if (scan == null) {
            scan = new TidScan(session);
        }
        Object value = key.value().value();
        scan.open(goal.table().relation(), snapshot, others);
        for (Object item : value instanceof List<?> items ? items : Collections.singletonList(value)) {
            if (item instanceof Long tid) {
                scan.add(tid);
            }
        }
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
