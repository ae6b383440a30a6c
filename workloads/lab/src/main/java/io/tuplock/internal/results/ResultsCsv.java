package io.tuplock.internal.results;

import io.tuplock.internal.csv.Csv;
import io.tuplock.internal.statistics.Bounds;
import io.tuplock.internal.statistics.Estimate;
import io.tuplock.internal.statistics.Verdict;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Results as CSV: a line for each, with a column for every counter. */
public final class ResultsCsv {
    private ResultsCsv() {}

    public static String format(List<Result> results) {
        List<String> varied = variedSettings(results);
        return table(results.stream()
                .map(result -> {
                    Map<String, Object> cells = cells(result);
                    varied.forEach(
                            name -> cells.putIfAbsent(name, result.settings().getOrDefault(name, "")));
                    return cells;
                })
                .toList());
    }

    /** The settings in which results of one workload and engine differ, as they do in a sweep. */
    private static List<String> variedSettings(List<Result> results) {
        Map<List<Object>, Map<String, String>> first = new HashMap<>();
        Set<String> varied = new LinkedHashSet<>();
        for (Result result : results) {
            Map<String, String> known =
                    first.computeIfAbsent(List.of(result.engine(), result.workload()), key -> result.settings());
            result.settings().forEach((name, value) -> {
                if (!value.equals(known.get(name))) {
                    varied.add(name);
                }
            });
        }
        return List.copyOf(varied);
    }

    /** A header of every name in any row, then the rows. */
    public static String table(List<Map<String, Object>> rows) {
        Set<String> columns = new LinkedHashSet<>();
        rows.forEach(row -> columns.addAll(row.keySet()));
        StringBuilder text = new StringBuilder(Csv.line(new ArrayList<>(columns)));
        for (Map<String, Object> row : rows) {
            text.append(Csv.line(
                    columns.stream().map(column -> row.getOrDefault(column, "")).toList()));
        }
        return text.toString();
    }

    /** One result's cells, by column. */
    public static Map<String, Object> cells(Result result) {
        Estimate change = result.change();
        Verdict verdict = result.verdict();
        Map<String, Object> cells = new LinkedHashMap<>();
        cells.put("engine", result.engine().label());
        cells.put("workload", result.workload());
        cells.put("variant", result.variant());
        cells.put("clients", result.clients());
        cells.put("cores", result.settings().getOrDefault("cores", ""));
        cells.put("runs", result.runs().size());
        cells.put("transactions", result.transactions());
        cells.put("tps", decimal(result.tps()));
        cells.put("change_percent", change == null ? "" : decimal(change.percent()));
        cells.put("change_low", change == null ? "" : decimal(change.low()));
        cells.put("change_high", change == null ? "" : decimal(change.high()));
        cells.put("verdict", verdict == null ? "" : verdict.label());
        boolean timed = !result.settings().containsKey(Subject.BENCHMARK); // JMH times no single operation.
        cells.put("p50_micros", timed ? decimal(result.latencyMicros().p50()) : "");
        cells.put("p99_micros", timed ? decimal(result.latencyMicros().p99()) : "");
        cells.put("max_micros", timed ? decimal(result.latencyMicros().max()) : "");
        cells.put(
                "conflict_percent", Double.isNaN(result.conflictShare()) ? "" : decimal(100 * result.conflictShare()));
        result.counters().forEach(cells::putIfAbsent);
        Bounds tps = result.tpsInterval();
        cells.put("arm", result.name());
        cells.put("tps_low", tps == null ? "" : decimal(tps.low()));
        cells.put("tps_high", tps == null ? "" : decimal(tps.high()));
        return cells;
    }

    private static BigDecimal decimal(double value) {
        return new BigDecimal(value).setScale(3, RoundingMode.HALF_EVEN);
    }
}
