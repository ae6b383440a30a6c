package io.tuplock.internal.servers;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.measure.Conditions;
import io.tuplock.internal.measure.Length;
import io.tuplock.internal.measure.RunSpec;
import io.tuplock.internal.results.Histograms;
import io.tuplock.internal.results.Latency;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.workload.CheckFailedException;
import io.tuplock.internal.workload.ScriptForm;
import io.tuplock.model.Counter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One run in an empty database: psql sets it up, pgbench drives it while its waits are sampled, and psql checks it. */
final class PgbenchRun {
    /** Each sample is a transaction of its own. A loop in the server would hold a snapshot, and so stop pruning. */
    private static final String SAMPLER = """
            SELECT wait_event_type, wait_event FROM pg_stat_activity
            WHERE datname = current_database() AND application_name = 'pgbench' AND query <> '' \\watch 0.05""";

    /** How long the transactions that are under way at the end of a timed run may take. */
    private static final int PATIENCE_SECONDS = 60;

    /** A server's counters so far, by label, and the size of its tables. */
    record State(Map<String, Long> counters, long pages) {}

    interface Observer {
        State look() throws InterruptedException;
    }

    private final Pgbench pgbench;
    private final Conninfo database;
    private final RunSpec spec;
    private final Conditions conditions;
    private final ScriptForm form;
    private final Map<String, Double> figures = new LinkedHashMap<>();

    PgbenchRun(Pgbench pgbench, Conninfo database, RunSpec spec) {
        this.pgbench = pgbench;
        this.database = database;
        this.spec = spec;
        conditions = spec.conditions();
        form = spec.workload().scriptForm();
    }

    Run run(Map<String, String> settings, Observer server) throws InterruptedException {
        psql(form.setUp());
        State before = server.look();
        Conninfo sessions = database.setting(settings);
        long succeeded = 0;
        PgbenchLog log;
        if (conditions.length() instanceof Length.EachClient each) {
            if (!conditions.warmUp().duration().isZero()) {
                succeeded = drive(sessions, Duration.ZERO, conditions.warmUp()).succeededInAll();
            }
            log = drive(sessions, Duration.ZERO, each);
        } else {
            log = drive(sessions, conditions.warmUp().duration(), conditions.length());
        }
        succeeded += log.succeededInAll();
        if (log.succeeded() == 0) {
            throw new BadInputException(
                    "no transaction succeeded in " + conditions.length().describe() + ": raise -T or --max-tries");
        }
        State after = server.look();
        for (String check : form.checks()) {
            check(check, succeeded);
        }
        return sumUp(log, before, after, (double) log.succeeded() / succeeded);
    }

    /**
     * pgbench takes whole seconds, and they include the time to connect. So a timed run is measured for its length, or
     * until those seconds are over.
     */
    private PgbenchLog drive(Conninfo sessions, Duration warmUp, Length length) throws InterruptedException {
        long seconds =
                warmUp.plus(length.duration()).plusSeconds(1).minusNanos(1).toSeconds();
        String lengthOption = length instanceof Length.EachClient each
                ? "--transactions=" + each.transactions()
                : "--time=" + seconds;
        boolean isTimed = length instanceof Length.Time;
        long overMicros = 1000 * System.currentTimeMillis() + 1_000_000 * seconds;
        try (ScratchFolder scripts = new ScratchFolder();
                ScratchFolder logs = new ScratchFolder();
                Child sampler = pgbench.programs().startPsql(database, List.of(SAMPLER));
                Child clients =
                        pgbench.programs().start("pgbench", sessions, "", arguments(lengthOption, scripts, logs))) {
            clients.await(
                    isTimed
                            ? seconds
                                    + PATIENCE_SECONDS
                                    + conditions.limits().deadlockTimeout().toSeconds()
                            : Long.MAX_VALUE);
            figures.clear();
            figures.put(Run.CLIENT_BUSY_SHARE, clients.busyCores() / pgbench.jobs());
            noteWaits(Programs.rows(sampler.outputSoFar()));
            return new PgbenchLog(logs.files(), warmUp, isTimed ? length.duration() : null, overMicros, conditions);
        }
    }

    private List<String> arguments(String lengthOption, ScratchFolder scripts, ScratchFolder logs) {
        List<String> arguments = new ArrayList<>(List.of(
                "--no-vacuum",
                "--client=" + conditions.clients(),
                "--jobs=" + pgbench.jobs(),
                lengthOption,
                "--random-seed=" + (spec.seed() & Long.MAX_VALUE),
                "--log",
                "--log-prefix=" + logs.path().resolve("log")));
        if (conditions.rate() > 0) {
            arguments.add("--rate=" + conditions.rateText());
        }
        if (!conditions.latencyLimit().isZero()) {
            // To pgbench, the pause for thought is part of the transaction.
            arguments.add("--latency-limit="
                    + conditions.latencyLimit().plus(conditions.think()).toNanos() / 1e6);
        }
        arguments.addAll(form.options());
        String thinking = conditions.think().isZero()
                ? ""
                : "\n;\n\\sleep " + conditions.think().toNanos() / 1000 + " us\n";
        for (int i = 0; i < form.scripts().size(); i++) {
            ScriptForm.Weighted script = form.scripts().get(i);
            arguments.add("--file=" + scripts.write(i + ".sql", script.text() + thinking) + "@" + script.weight());
        }
        return arguments;
    }

    private void noteWaits(List<List<String>> samples) {
        List<List<String>> whole =
                samples.stream().filter(sample -> sample.size() == 2).toList();
        whole.stream()
                .map(sample ->
                        sample.get(0).isBlank() ? Run.WORK : sample.get(0).strip() + ":" + sample.get(1))
                .sorted()
                .forEach(event -> figures.merge(Run.WAIT_SHARE + event, 1.0 / whole.size(), Double::sum));
    }

    /** psql does not tell types, so a column that holds nothing but t, f and NULL is taken for a boolean. */
    private void check(String check, long succeeded) throws InterruptedException {
        List<List<String>> rows = psql(List.of("\\set transactions " + succeeded + "\n" + check));
        int[] booleans = IntStream.range(0, rows.isEmpty() ? 0 : rows.get(0).size())
                .filter(column -> rows.stream().allMatch(row -> row.get(column).matches("[tf]?")))
                .toArray();
        if (!rows.isEmpty() && booleans.length == 0) {
            throw new BadInputException(
                    "--check gives no boolean; write a query such as SELECT sum(n) = :transactions FROM t");
        }
        Optional<String> failure = rows.isEmpty()
                ? Optional.of("no row")
                : rows.stream()
                        .filter(row -> IntStream.of(booleans)
                                .anyMatch(column -> !row.get(column).equals("t")))
                        .map(row -> String.join(" | ", row))
                        .findFirst();
        if (failure.isPresent()) {
            throw new CheckFailedException(
                    spec.variant().name() + " failed on " + spec.workload().name() + ": the check \"" + check.strip()
                            + "\" does not hold after " + succeeded + " transactions: it gave " + failure.get());
        }
    }

    /** A server counts the warm-up too, so its counts are scaled to the share of the transactions that was measured. */
    private Run sumUp(PgbenchLog log, State before, State after, double share) throws InterruptedException {
        Map<String, Long> totals = new LinkedHashMap<>(after.counters());
        before.counters().forEach((name, count) -> totals.merge(name, -count, Long::sum));
        for (Map.Entry<String, String> own : form.counters().entrySet()) {
            totals.put(
                    own.getKey(),
                    Long.valueOf(psql(List.of(own.getValue())).get(0).get(0)));
        }
        Map<String, Long> counters = new LinkedHashMap<>();
        totals.forEach((name, count) -> counters.put(name, Math.round(count * share)));
        figures.put(Run.ROWS + "inserts, updates and deletes", (double)
                Stream.of(Counter.ROWS_INSERTED, Counter.ROWS_UPDATED, Counter.ROWS_DELETED)
                        .mapToLong(counter -> counters.getOrDefault(counter.label(), 0L))
                        .sum());
        double cycleMicros = 1e6 * conditions.clients() * log.seconds() / log.succeeded();
        Map<String, Double> split = new LinkedHashMap<>();
        figures.forEach((name, value) -> {
            if (name.startsWith(Run.WAIT_SHARE)) {
                split.put(name.substring(Run.WAIT_SHARE.length()), value * cycleMicros);
            }
        });
        figures.remove(Run.WAIT_SHARE + Run.WORK);
        if (!conditions.latencyLimit().isZero()) {
            figures.put(Run.LATE, (double) log.late());
            figures.put(Run.SKIPPED, (double) log.skipped());
        }
        return new Run(
                spec.seed(),
                log.succeeded(),
                log.failed(),
                log.retries(),
                log.seconds(),
                log.succeeded() / log.seconds(),
                Latency.ofNanos(log.latencies()),
                Histograms.encode(log.latencies()),
                counters,
                Map.of(),
                split,
                figures,
                log.timeline(before.pages(), after.pages()));
    }

    private List<List<String>> psql(List<String> commands) throws InterruptedException {
        return pgbench.programs().psql(database, commands);
    }
}
