package io.tuplock.internal.validation;

import io.tuplock.internal.io.Resources;
import io.tuplock.internal.pgbench.Driving;
import io.tuplock.internal.pgbench.Material;
import io.tuplock.internal.pgbench.Protocol;
import io.tuplock.internal.pgbench.ScriptWorkload;
import io.tuplock.internal.pgbench.Source;
import io.tuplock.internal.text.Validated;
import java.util.LinkedHashMap;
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
record Effect(
        Case load, String change, double tps, double ratio, double low, double high, double waits, double switches) {
    static final String MASTER = "master";
    static final int CORES = Validated.CORES;

    private static final String ASYNC_COMMIT = "async-commit";
    private static final double SLACK = 1.1;

    record Case(String name, String script, String setup, String rows, int clients, int jobs) {}

    static List<Effect> all() {
        Map<String, Case> cases = rows("cases.csv")
                .map(row ->
                        new Case(row[0], row[1], row[2], row[3], Integer.parseInt(row[4]), Integer.parseInt(row[5])))
                .collect(Collectors.toMap(Case::name, load -> load));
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
        return load.name + " " + change;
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
        Map<String, String> settings = new LinkedHashMap<>();
        if (!load.setup.equals("scan")) {
            settings.put("enable_seqscan", "off");
            settings.put("enable_bitmapscan", "off");
        }
        if (change.equals(ASYNC_COMMIT)) {
            settings.put("synchronous_commit", "off");
        }
        Source script = source((isAnotherScript() ? change : load.script) + ".sql");
        Source setup = source(load.setup + ".setup.sql");
        Source sized = new Source(setup.name(), setup.text().replace(":rows", load.rows), 1);
        return ScriptWorkload.of(
                new Material(List.of(script), null, List.of(sized), List.of()),
                new Driving(Protocol.PREPARED, Map.of("rows", load.rows), settings, 1, false, 1, false));
    }

    private boolean isAnotherScript() {
        return change.endsWith("-first");
    }

    private static Source source(String file) {
        return new Source(file, Resources.text(Effect.class, file), 1);
    }

    private static Stream<String[]> rows(String file) {
        return Resources.text(Effect.class, file).lines().skip(1).map(line -> line.split(",", -1));
    }
}
