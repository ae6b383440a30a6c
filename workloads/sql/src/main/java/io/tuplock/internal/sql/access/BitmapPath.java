package io.tuplock.internal.sql.access;

import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.table.BitmapScan;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.internal.tuple.TupleFilter;
import io.tuplock.internal.xact.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects TIDs from an index, or from one for each arm of an OR. Rows come in the order of their HOT chains' roots. */
final class BitmapPath extends AccessPath {
    private final List<IndexMatch> arms;
    private final List<KeyRanges> ranges;
    private final List<Expr> served;
    private final TupleFilter filter;
    private @Nullable BitmapScan scan;

    /** @param served the conditions that the arms stand for */
    BitmapPath(Goal goal, Price price, int orderedKeys, List<IndexMatch> arms, List<Expr> served) {
        super(goal, price, orderedKeys);
        this.arms = arms;
        this.served = served;
        ranges = arms.stream().map(arm -> new KeyRanges(arm, false)).toList();
        filter = filter(
                Stream.concat(served.stream(), conditionsBut(served).stream()).toList());
    }

    @Override
    public String visitOrder() {
        return arms.size() == 1 && arms.get(0).findsOneRow() ? "" : "bitmap";
    }

    @Override
    public List<Expr> indexConditions() {
        return served;
    }

    @Override
    public List<String> explain(String alias, Function<Expr, String> text) {
        List<String> lines = new ArrayList<>(List.of("Bitmap Heap Scan" + onTable(alias)));
        addDetail(lines, "Recheck Cond", served, text);
        addDetail(lines, "Filter", conditionsBut(served), text);
        String indent = arms.size() == 1 ? "" : "      ";
        if (arms.size() > 1) {
            lines.add("->  BitmapOr");
        }
        for (IndexMatch arm : arms) {
            lines.add(indent + "->  Bitmap Index Scan on "
                    + arm.index().definition().name());
            addDetail(
                    lines,
                    indent + "      Index Cond",
                    arm.keys().stream().map(ScanKey::asIndexCondition).toList(),
                    text);
        }
        return lines;
    }

    @Override
    public void open(HeapSession session, Snapshot snapshot) {
        if (scan == null) {
            scan = new BitmapScan(session);
        }
        scan.open(goal.table().relation(), snapshot, filter);
        for (int i = 0; i < arms.size(); i++) {
            KeyRanges arm = ranges.get(i);
            for (arm.start(); arm.hasNext(); ) {
                scan.add(arms.get(i).index().definition().index(), arm.next());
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
