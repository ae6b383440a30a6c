package io.tuplock.internal.sql.exec;

import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.sql.access.OrderKey;
import io.tuplock.internal.sql.expr.Expr;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Sorts rows that are in order by their first keys already. It reads them in batches of PostgreSQL's sizes, since that
 * decides how many a condition with a side effect sees before a LIMIT is met.
 */
public final class IncrementalSort implements RowSource {
    /** A batch has at least so many rows, unless fewer are wanted, and ends where the first keys change. */
    private static final int MIN_BATCH = 32;

    /** Once a batch has more, the groups in it that are complete go out before any more is read. */
    private static final int MAX_MIXED_BATCH = 64;

    private final PlanState state;
    private final NodeInput input;
    private final List<OrderKey> keys;
    private final List<OrderKey> presorted;
    private final List<Expr> values;
    private final KeptRows batch;
    private final Ties ties;

    /** The rows of the batch from {@code position} up to {@code sorted} are ready. The rest begin the next batch. */
    private int position;

    private int sorted;
    private boolean inLargeGroup;
    private boolean ended;
    private long wanted = Long.MAX_VALUE;
    private long given;

    public IncrementalSort(
            PlanState state, NodeInput input, List<OrderKey> keys, int presortedKeys, boolean tiesMatter) {
        this.ties = new Ties(state, keys, tiesMatter);
        this.state = state;
        this.input = input;
        this.keys = keys;
        this.presorted = keys.subList(0, presortedKeys);
        this.values = keys.stream().map(OrderKey::value).toList();
        this.batch = new KeptRows(state, List.of());
    }

    @Override
    public void expect(long rows) {
        wanted = rows;
    }

    @Override
    public void open() {
        batch.release();
        batch.renew();
        position = 0;
        sorted = 0;
        given = 0;
        inLargeGroup = false;
        ended = false;
        input.source().open();
    }

    @Override
    public boolean next() {
        if (position == sorted && !ended) {
            readBatch();
        }
        if (position == sorted) {
            return false;
        }
        given++;
        ties.beforeRead(batch.rows().subList(0, sorted), position);
        input.rows().restore(batch.rows().get(position++).rows);
        return true;
    }

    private void readBatch() {
        List<HeldRow> rows = batch.rows();
        rows.subList(0, sorted).clear();
        position = 0;
        if (!rows.isEmpty()) {
            input.rows().restore(rows.get(rows.size() - 1).rows);
        }
        sorted = read(rows, inLargeGroup ? 1 : Math.min(MIN_BATCH, Math.max(1, wanted - given)));
        ties.beforeSort(rows.subList(0, sorted), sorted, wanted - given);
        SortNode.sort(state, keys, rows.subList(0, sorted));
    }

    /** Returns how many of the rows can be sorted. */
    private int read(List<HeldRow> rows, long least) {
        inLargeGroup = false;
        while (input.source().next()) {
            HeldRow row = batch.add(input.rows().hold(HeldRow.evaluate(values)));
            int last = rows.size() - 1;
            if (last >= least && !inOneGroup(rows.get(last - 1), row)) {
                return last;
            } else if (last == MAX_MIXED_BATCH && !inOneGroup(rows.get(0), row)) {
                inLargeGroup = true;
                return (int)
                        rows.stream().filter(each -> !inOneGroup(each, row)).count();
            }
        }
        ended = true;
        return rows.size();
    }

    private boolean inOneGroup(HeldRow a, HeldRow b) {
        state.charge(Step.SORT_COMPARISON, 1);
        return SortNode.compare(presorted, a.keys, b.keys) == 0;
    }

    @Override
    public void close() {
        input.source().close();
    }

    @Override
    public boolean recheck(BooleanSupplier accepts) {
        return input.source().recheck(accepts);
    }

    @Override
    public PlanText explain(ExprText text) {
        return new PlanText("Incremental Sort", input.source().explain(text))
                .detail("Sort Key: " + SortNode.describe(keys, text))
                .detail("Presorted Key: " + text.list(values.subList(0, presorted.size())))
                .evaluates(values, text);
    }
}
