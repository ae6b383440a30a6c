package io.tuplock.internal.sql.access;

import io.tuplock.internal.sql.catalog.IndexDef;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.internal.table.IndexScan;
import io.tuplock.internal.tuple.TupleFilter;
import io.tuplock.internal.xact.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Follows an index, so that rows come in the order of its keys. An index-only scan visits the heap all the same. */
final class IndexPath extends AccessPath {
    private final IndexMatch match;
    private final IndexDef index;
    private final boolean backward;
    private final boolean indexOnly;
    private final KeyRanges ranges;
    private final TupleFilter filter;

    private @Nullable IndexScan scan;
    private @Nullable Snapshot snapshot;
    private boolean inRange;

    IndexPath(Goal goal, Price price, int orderedKeys, IndexMatch match, boolean backward, boolean indexOnly) {
        super(goal, price, orderedKeys);
        this.match = match;
        this.index = match.index().definition();
        this.backward = backward;
        this.indexOnly = indexOnly;
        ranges = new KeyRanges(match, backward);
        // PostgreSQL tests these in the index, so no other condition sees a row that fails them.
        List<Expr> tests = new ArrayList<>();
        for (ScanKey key : match.keys()) {
            if (!ranges.enforce(key)) {
                tests.add(key.condition());
            }
        }
        tests.addAll(conditionsBut(match.conditions()));
        filter = filter(tests);
    }

    @Override
    public String visitOrder() {
        return match.findsOneRow() ? "" : index.name() + (backward ? " backward" : " forward");
    }

    @Override
    public List<Expr> indexConditions() {
        return match.conditions();
    }

    @Override
    public List<String> explain(String alias, Function<Expr, String> text) {
        List<String> lines = new ArrayList<>();
        lines.add((indexOnly ? "Index Only Scan" : "Index Scan") + (backward ? " Backward" : "") + " using "
                + index.name() + onTable(alias));
        addDetail(
                lines,
                "Index Cond",
                match.keys().stream().map(ScanKey::asIndexCondition).toList(),
                text);
        addDetail(lines, "Filter", conditionsBut(match.conditions()), text);
        return lines;
    }

    @Override
    public void open(HeapSession session, Snapshot snapshot) {
        if (scan == null) {
            scan = new IndexScan(session);
        }
        close();
        this.snapshot = snapshot;
        ranges.start();
    }

    @Override
    public boolean next() {
        IndexScan current = Objects.requireNonNull(scan);
        while (!inRange || !current.next()) {
            inRange = ranges.hasNext();
            if (!inRange) {
                return false;
            }
            current.open(
                    goal.table().relation(),
                    index.index(),
                    ranges.next(),
                    backward,
                    Objects.requireNonNull(snapshot),
                    filter);
        }
        return true;
    }

    @Override
    public void close() {
        if (inRange) {
            inRange = false;
            Objects.requireNonNull(scan).close();
        }
    }
}
