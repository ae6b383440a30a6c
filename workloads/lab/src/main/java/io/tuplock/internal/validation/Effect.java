package io.tuplock.internal.validation;

import io.tuplock.internal.io.Resources;
import io.tuplock.internal.pgbench.ScriptWorkload;
import io.tuplock.internal.text.Validated;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What one change did to one load on a patched PostgreSQL. The counts are for each transaction.
 *
 * @param ratio throughput over master's, with its 95% interval from {@code low} to {@code high}
 */
public record Effect(
        EffectLoad load,
        String change,
        double tps,
        double ratio,
        double low,
        double high,
        double waits,
        double switches) {
    static final String MASTER = "master";
    static final int CORES = Validated.CORES;

    private static final String ASYNC_COMMIT = "async-commit";
    private static final double SLACK = 1.1;

    public static List<Effect> all() {
        Map<String, EffectLoad> cases = rows("cases.csv")
                .map(row -> new EffectLoad(
                        row[0],
                        row[1],
                        row[2],
                        Integer.parseInt(row[3]),
                        Integer.parseInt(row[4]),
                        Integer.parseInt(row[5])))
                .collect(Collectors.toMap(EffectLoad::name, load -> load));
        return rows("measured.csv")
                .map(row -> new Effect(
                        Objects.requireNonNull(cases.get(row[0])),
                        row[1],
                        Double.parseDouble(row[3]),
                        Double.parseDouble(row[4]),
                        Double.parseDouble(row[5]),
                        Double.parseDouble(row[6]),
                        Double.parseDouble(row[8]),
                        Double.parseDouble(row[9])))
                .toList();
    }

    String title() {
        return load.name() + " " + change;
    }

    boolean isMaster() {
        return change.equals(MASTER);
    }

    boolean isPredictedBy(double modelledRatio) {
        return modelledRatio >= low / SLACK && modelledRatio <= high * SLACK;
    }

    /** Only an effect whose whole interval is more than 10% from 1 has a sign. */
    boolean isContradictedBy(double modelledRatio) {
        return (low > SLACK && modelledRatio < 1) || (high < 2 - SLACK && modelledRatio > 1);
    }

    String variant() {
        return isAnotherScript() || change.equals(ASYNC_COMMIT) ? MASTER : change;
    }

    ScriptWorkload workload() {
        return load.workload(
                isAnotherScript() ? change : load.script(),
                change.equals(ASYNC_COMMIT) ? Map.of("synchronous_commit", "off") : Map.of());
    }

    private boolean isAnotherScript() {
        return change.endsWith("-first");
    }

    private static Stream<String[]> rows(String file) {
        return Resources.text(Effect.class, file).lines().skip(1).map(line -> line.split(",", -1));
    }
}
