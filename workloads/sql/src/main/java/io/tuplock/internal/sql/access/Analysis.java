package io.tuplock.internal.sql.access;

import io.tuplock.internal.sql.catalog.ColumnStatistics;
import io.tuplock.internal.sql.catalog.IndexDef;
import io.tuplock.internal.sql.catalog.SessionCatalog;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.catalog.TableStatistics;
import io.tuplock.internal.sql.expr.ColumnValue;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.table.Census;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.internal.tuple.HeapTuple;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** One ANALYZE of a stored table. Like PostgreSQL's it sees every row of a small table, and a sample of a large one. */
public final class Analysis {
    /** default_statistics_target: the most common values that are kept, and the most groups in a histogram. */
    private static final int TARGET = 100;

    private static final int SAMPLE_ROWS = 300 * TARGET;

    /** A value, and its place in the heap's order among those that are not NULL. */
    private record Sampled(Object value, int place) {}

    private final TableDef table;
    private final List<HeapTuple> sample = new ArrayList<>();
    /** With a fixed seed, so that the same table always gets the same plans. */
    private final SplittableRandom random = new SplittableRandom(0);

    private long rows;

    private Analysis(TableDef table) {
        this.table = table;
    }

    /** The table is locked. If it is empty, it keeps the statistics that it had. */
    public static void run(HeapSession heap, SessionCatalog catalog, TableDef table) {
        Analysis analysis = new Analysis(table);
        Census.take(heap, table.relation(), analysis::offer);
        if (analysis.rows == 0) {
            catalog.invalidatePlans();
            return;
        }
        analysis.sample.sort(Comparator.comparingLong(HeapTuple::tid));
        Map<String, ColumnStatistics> found = new HashMap<>();
        FromRow row = new FromRow();
        for (int column = 0; column < table.columns().size(); column++) {
            analysis.describe(
                    new ColumnValue(row, column, table.columns().get(column).type()), row, found);
        }
        for (IndexDef index : catalog.current().indexesOf(table)) {
            if (index.spec().where() == null && index.index().key() instanceof ComputedKey key) {
                ComputedKey.Evaluator bound = key.bind();
                bound.keys().forEach(term -> analysis.describe(term, bound.row(), found));
            }
        }
        catalog.put(new TableStatistics(table.oid(), Map.copyOf(found)));
    }

    /** Keeps each row with the same chance. */
    private void offer(HeapTuple row) {
        long place = rows++ < SAMPLE_ROWS ? sample.size() : random.nextLong(rows);
        if (place == sample.size() && place < SAMPLE_ROWS) {
            sample.add(row.copy());
        } else if (place < SAMPLE_ROWS) {
            sample.set((int) place, row.copy());
        }
    }

    private void describe(Expr term, FromRow row, Map<String, ColumnStatistics> found) {
        String name = new Terms(table, row).name(term);
        if (found.containsKey(name) || !term.type().isOrdered()) {
            return;
        }
        FromRow.Origin origin = table.seenAs(table);
        List<Sampled> values = new ArrayList<>();
        long bytes = 0;
        for (HeapTuple tuple : sample) {
            row.set(tuple, origin);
            Object value = term.value();
            if (value != null) {
                values.add(new Sampled(value, values.size()));
                bytes += term instanceof ColumnValue column ? storedBytes(tuple, column.column()) : 0;
            }
        }
        found.put(name, summarize(term.type(), values, (int) (bytes / Math.max(1, values.size()))));
    }

    private static int storedBytes(HeapTuple tuple, int column) {
        return tuple.dataLength(column) + (tuple.isVarlena(column) ? 1 : 0);
    }

    private ColumnStatistics summarize(SqlType type, List<Sampled> values, int width) {
        values.sort((a, b) -> type.compare(a.value, b.value));
        List<List<Sampled>> groups = new ArrayList<>();
        for (int from = 0, to = 1; from < values.size(); to++) {
            if (to == values.size() || type.compare(values.get(from).value, values.get(to).value) != 0) {
                groups.add(values.subList(from, to));
                from = to;
            }
        }
        List<List<Sampled>> common = groups.stream()
                .filter(group -> group.size() > 1)
                .sorted(Comparator.comparingInt(group -> -group.size()))
                .limit(TARGET)
                .toList();
        List<Sampled> others = new ArrayList<>(values);
        BitSet isCommon = new BitSet();
        common.forEach(group -> group.forEach(each -> isCommon.set(each.place)));
        others.removeIf(each -> isCommon.get(each.place));
        return new ColumnStatistics(
                type,
                1 - (double) values.size() / sample.size(),
                width,
                distinct(groups, values.size()),
                common.stream()
                        .map(group ->
                                new ColumnStatistics.Common(group.get(0).value, (double) group.size() / sample.size()))
                        .toList(),
                histogram(others, Math.min(TARGET, groups.size() - common.size() - 1)),
                correlation(values));
    }

    /** The estimator of Haas and Stokes: values seen only once suggest others that the sample has missed. */
    private double distinct(List<List<Sampled>> groups, double present) {
        double once =
                (double) groups.stream().filter(group -> group.size() == 1).count();
        double all = rows * present / sample.size();
        double estimate = once == 0
                ? groups.size()
                : Math.rint(present * groups.size() / (present - once + once * present / all));
        return estimate > 0.1 * rows ? -estimate / rows : estimate;
    }

    private static List<Object> histogram(List<Sampled> sorted, int groups) {
        List<Object> bounds = new ArrayList<>();
        for (int i = 0; groups > 0 && i <= groups; i++) {
            bounds.add(sorted.get(i * (sorted.size() - 1) / groups).value);
        }
        return List.copyOf(bounds);
    }

    /** Spearman's, between the values' ranks and their places. */
    private static double correlation(List<Sampled> sorted) {
        double count = sorted.size();
        double squares = 0;
        for (int rank = 0; rank < sorted.size(); rank++) {
            squares += Math.pow(rank - sorted.get(rank).place, 2);
        }
        return count < 2 ? 0 : 1 - 6 * squares / (count * (count * count - 1));
    }
}
