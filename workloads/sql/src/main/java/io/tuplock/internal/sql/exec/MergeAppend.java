package io.tuplock.internal.sql.exec;

import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.sql.access.OrderKey;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads a table's partitions or the branches of a UNION ALL side by side, each in one order, and gives their rows in that order. */
public final class MergeAppend implements RowSource {
    private record Head(RowSource scan, HeldRow row) {}

    private final PlanState state;
    private final Collection<RowSource> scans;
    private final Supplier<List<RowSource>> current;
    private final Predicate<BooleanSupplier> recheck;
    private final List<Expr> values;
    private final FromRows rows;
    private final PriorityQueue<Head> heads;

    /** The scans that are to move on before the next row is chosen. */
    private final List<RowSource> behind = new ArrayList<>();

    private MergeAppend(
            PlanState state,
            FromRow row,
            Collection<RowSource> scans,
            Supplier<List<RowSource>> current,
            Predicate<BooleanSupplier> recheck,
            List<OrderKey> order) {
        this.state = state;
        this.scans = scans;
        this.current = current;
        this.recheck = recheck;
        this.values = order.stream().map(OrderKey::value).toList();
        this.rows = new FromRows(List.of(row));
        this.heads = new PriorityQueue<>((a, b) -> SortNode.compare(order, a.row.keys, b.row.keys));
    }

    /** The scans go by the OID of each partition that has storage. */
    public static MergeAppend ofParts(
            PlanState state, TableParts parts, Map<Integer, RowSource> scans, List<OrderKey> order) {
        state.addParts(parts);
        Supplier<List<RowSource>> current = () -> parts.current().stream()
                .flatMap(table -> Stream.ofNullable(scans.get(table.oid())))
                .toList();
        return new MergeAppend(
                state, parts.row, scans.values(), current, accepts -> parts.recheck(scans, accepts), order);
    }

    public static MergeAppend ofBranches(PlanState state, FromRow row, List<RowSource> branches, List<OrderKey> order) {
        return new MergeAppend(
                state, row, branches, () -> branches, accepts -> !row.isNull() && accepts.getAsBoolean(), order);
    }

    @Override
    public void open() {
        close();
        behind.addAll(current.get());
        behind.forEach(RowSource::open);
    }

    @Override
    public boolean next() {
        for (RowSource scan : behind) {
            if (scan.next()) {
                state.charge(Step.SORT_COMPARISON, Integer.SIZE - Integer.numberOfLeadingZeros(heads.size()));
                heads.add(new Head(scan, rows.hold(HeldRow.evaluate(values))));
            }
        }
        behind.clear();
        Head first = heads.poll();
        if (first != null) {
            rows.restore(first.row.rows);
            behind.add(first.scan);
        }
        return first != null;
    }

    @Override
    public void close() {
        behind.forEach(RowSource::close);
        heads.forEach(head -> head.scan.close());
        behind.clear();
        heads.clear();
    }

    @Override
    public boolean recheck(BooleanSupplier accepts) {
        return recheck.test(accepts);
    }

    @Override
    public PlanText explain(ExprText text) {
        return new PlanText(
                        "Merge Append",
                        scans.stream().map(scan -> scan.explain(text)).toArray(PlanText[]::new))
                .detail("Sort Key: " + text.list(values));
    }
}
