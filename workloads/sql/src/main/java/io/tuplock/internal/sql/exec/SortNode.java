package io.tuplock.internal.sql.exec;

import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.sql.access.OrderKey;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.Values;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** ORDER BY. It keeps copies of its input's rows, and puts each back for the target list to read.  */
public final class SortNode extends ReplayNode {
    private static final int MIN_BATCH = 1024;

    private final List<OrderKey> keys;
    private final List<Expr> values;
    private final Ties ties;
    private long wanted = HeldRows.MAX;
    private long expected = Long.MAX_VALUE;

    public SortNode(PlanState state, NodeInput input, List<OrderKey> keys, boolean tiesMatter) {
        super(state, input);
        this.ties = new Ties(state, keys, tiesMatter);
        this.keys = keys;
        this.values = keys.stream().map(OrderKey::value).toList();
    }

    /** Promises that no more than the first rows will be read. */
    void keepOnly(long count) {
        wanted = count;
    }

    @Override
    public void expect(long rows) {
        expected = rows;
    }

    @Override
    void beforeRead(List<HeldRow> rows, int next) {
        ties.beforeRead(rows, next);
    }

    @Override
    void fill(KeptRows output) {
        List<HeldRow> rows = output.rows();
        RowSource source = input.source();
        long count = 0;
        for (source.open(); source.next(); count++) {
            output.add(input.rows().hold(HeldRow.evaluate(values)));
            if (rows.size() >= 2 * wanted + MIN_BATCH) {
                sort(state, keys, rows);
                rows.subList((int) wanted + 1, rows.size()).clear(); // One more shows a tie at the limit.
            }
        }
        source.close();
        ties.beforeSort(rows, count, expected);
        sort(state, keys, rows);
    }

    static void sort(PlanState state, List<OrderKey> keys, List<HeldRow> rows) {
        int[] comparisons = {0};
        rows.sort((a, b) -> {
            comparisons[0]++;
            return compare(keys, a.keys, b.keys);
        });
        state.charge(Step.SORT_COMPARISON, comparisons[0]);
    }

    static int compare(List<OrderKey> keys, @Nullable Object[] first, @Nullable Object[] second) {
        for (int i = 0; i < keys.size(); i++) {
            OrderKey key = keys.get(i);
            Object a = first[i];
            Object b = second[i];
            int order = Values.compareNullsLast(key.value().type(), a, b);
            if (order != 0) {
                boolean reversed = (a == null || b == null) ? key.nullsFirst() : key.descending();
                return reversed ? -order : order;
            }
        }
        return 0;
    }

    static String describe(List<OrderKey> keys, ExprText text) {
        return keys.stream()
                .map(key -> text.of(key.value())
                        + (key.descending() ? " DESC" : "")
                        + (key.nullsFirst() == key.descending()
                                ? ""
                                : key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST"))
                .collect(Collectors.joining(", "));
    }

    @Override
    public PlanText explain(ExprText text) {
        return new PlanText("Sort", input.source().explain(text))
                .detail("Sort Key: " + describe(keys, text))
                .evaluates(values, text);
    }
}
