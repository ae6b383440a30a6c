package io.tuplock.internal.validation;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.postgres.ScratchDatabase;
import io.tuplock.internal.validation.ClientTools.Running;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs a point on the user's server, with pgbench. */
final class RealPostgres implements AutoCloseable {
    /** The first with unlogged sequences. */
    private static final int OLDEST_VERSION = 15;

    private static final Pattern TPS = Pattern.compile("tps = ([\\d.]+)");
    private static final Pattern TRANSACTIONS = Pattern.compile("actually processed: (\\d+)");

    /** A version made after a recheck carries its maker's lock in xmax, which tells a conflict from outside. */
    private static final String UPDATE = "UPDATE pgbench_tellers SET tbalance = tbalance + :delta WHERE tid = :tid"
            + " RETURNING CASE WHEN xmax <> '0' THEN nextval('conflicts') END;";

    /** Each sample is a transaction of its own. A loop in the server would hold a snapshot, and so stop pruning. */
    private static final String SAMPLER = """
            PREPARE sample AS
            SELECT string_agg(coalesce(wait_event_type || ':' || wait_event, 'running'), ' ')
            FROM pg_stat_activity
            WHERE datname = current_database() AND application_name = 'pgbench' AND query <> '';
            EXECUTE sample \\watch 0.05
            """;

    private final ClientTools tools;
    private final String version;
    private final ScratchDatabase database;
    private final String inDatabase;

    RealPostgres(ClientTools tools, String connection) throws InterruptedException {
        if (!connection.matches("(?s)postgres(ql)?://.*|.*=.*")) {
            throw new BadInputException(
                    "the connection must be a connection string, such as 'host=localhost user=me', or a postgresql:// URI");
        }
        this.tools = tools;
        try (Running pgbench = tools.start("pgbench", "", List.of("--version"))) {
            pgbench.await(Duration.ZERO);
        }
        version = tools.psql(connection, "SHOW server_version").replaceFirst(" .*", "");
        if (Integer.parseInt(version.replaceFirst("\\D.*", "")) < OLDEST_VERSION) {
            throw new BadInputException(
                    "the server is PostgreSQL " + version + ", and " + OLDEST_VERSION + " is the oldest that will do");
        }
        database = new ScratchDatabase("validate", sql -> tools.psql(connection, sql));
        inDatabase = withDatabase(connection, database.name());
    }

    /** In both of libpq's forms, the last mention of a parameter wins. */
    static String withDatabase(String connection, String database) {
        if (connection.matches("(?s)postgres(ql)?://.*")) {
            String separator = !connection.contains("?") ? "?" : connection.matches("(?s).*[?&]") ? "" : "&";
            return connection + separator + "dbname=" + database;
        }
        return connection + " dbname=" + database;
    }

    String version() {
        return version;
    }

    Observation run(Point point, int seconds) throws InterruptedException {
        load(point.scenario());
        String report;
        String samples;
        try (Running sampler = tools.startPsql(inDatabase, SAMPLER);
                Running pgbench = tools.start("pgbench", script(point.scenario()), arguments(point, seconds))) {
            report = pgbench.await(Duration.ofSeconds(seconds));
            samples = sampler.outputSoFar();
        }
        List<Long> after = tools.psql(
                        inDatabase,
                        "SELECT nextval('conflicts') - 1",
                        "SELECT pg_relation_size('pgbench_tellers') / current_setting('block_size')::int")
                .lines()
                .map(Long::valueOf)
                .toList();
        double conflictShare = after.get(0) / Math.max(1, figure(TRANSACTIONS, report));
        return new Observation(
                figure(TPS, report),
                conflictShare,
                (double) after.get(1),
                WaitSamples.shares(samples.lines().toList(), point.clients()));
    }

    private void load(ValidationLoad scenario) throws InterruptedException {
        tools.psql(
                inDatabase,
                "SET client_min_messages = warning",
                "DROP TABLE IF EXISTS pgbench_tellers",
                "DROP SEQUENCE IF EXISTS conflicts",
                "CREATE UNLOGGED SEQUENCE conflicts",
                "CREATE UNLOGGED TABLE pgbench_tellers (tid int NOT NULL, bid int, tbalance int, filler char(84))"
                        + " WITH (autovacuum_enabled = off)",
                "INSERT INTO pgbench_tellers SELECT n, 1, 0 FROM generate_series(1, " + scenario.rows() + ") n",
                "VACUUM ANALYZE pgbench_tellers");
    }

    private static String script(ValidationLoad scenario) {
        String statements = scenario.inBlock() ? "BEGIN;\n" + UPDATE + "\nCOMMIT;" : UPDATE;
        return "\\set tid random(1, " + scenario.rows() + ")\n\\set delta random(-5000, 5000)\n" + statements + "\n";
    }

    private List<String> arguments(Point point, int seconds) {
        return List.of(
                "--no-vacuum",
                "--protocol=prepared",
                "--file=-",
                "--client=" + point.clients(),
                "--jobs=" + point.jobs(),
                "--time=" + seconds,
                inDatabase);
    }

    private static double figure(Pattern pattern, String report) {
        Matcher matcher = pattern.matcher(report);
        if (!matcher.find()) {
            throw new BadInputException("pgbench's report has nothing like '" + pattern + "'");
        }
        return Double.parseDouble(matcher.group(1));
    }

    @Override
    public void close() {
        database.close();
    }
}
