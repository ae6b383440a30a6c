package io.tuplock.internal.servers;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.measure.Pulse;
import io.tuplock.internal.measure.RunSpec;
import io.tuplock.internal.measure.Target;
import io.tuplock.internal.postgres.ScratchDatabase;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Run;
import io.tuplock.model.Counter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A real PostgreSQL: the user's, or a cluster of our own. Each run has a database of its own, which it drops. */
public final class PostgresTarget implements Target {
    /** The first with unlogged sequences, and whose pgbench retries. */
    private static final int OLDEST_VERSION = 15;

    private static final int SPARE_CONNECTIONS = 20;
    private static final int USUAL_CONNECTIONS = 100;

    /** A backend reports its counts as it exits. */
    private static final String OTHERS = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
            + " AND backend_type = 'client backend' AND pid <> pg_backend_pid()";

    private static final int MOST_LOOKS_FOR_OTHERS = 100;
    private static final List<Counter> COUNTERS =
            List.of(Counter.ROWS_INSERTED, Counter.ROWS_UPDATED, Counter.ROWS_HOT_UPDATED, Counter.ROWS_DELETED);
    private static final String COUNTS = "SELECT coalesce(sum(n_tup_ins), 0), coalesce(sum(n_tup_upd), 0),"
            + " coalesce(sum(n_tup_hot_upd), 0), coalesce(sum(n_tup_del), 0),"
            + " coalesce(sum(pg_relation_size(relid)), 0)::bigint / current_setting('block_size')::int FROM pg_stat_user_tables";

    private final Pgbench pgbench;
    private final @Nullable Conninfo given;
    private final Programs build;
    private @Nullable Cluster cluster;
    private Set<String> serverOnly = Set.of();
    private String description = "";

    /** With no connection, it starts a cluster of the build. */
    public PostgresTarget(Pgbench pgbench, @Nullable Conninfo given, Programs build) {
        this.pgbench = pgbench;
        this.given = given;
        this.build = build;
        if (given == null) {
            build.require("initdb", "pg_ctl", "postgres");
        }
    }

    @Override
    public EngineKind kind() {
        return EngineKind.POSTGRES;
    }

    @Override
    public Map<String, String> settings() {
        Map<String, String> settings = pgbench.settings();
        settings.put(given == null ? "pg-bin" : "postgres", String.valueOf(given == null ? build.folder() : given));
        return settings;
    }

    @Override
    public String describe() {
        return pgbench.describe() + description;
    }

    @Override
    public Run run(RunSpec spec, Pulse pulse) throws InterruptedException {
        Map<String, String> settings = pgbench.sessionSettings(spec);
        Conninfo server = given != null ? given : cluster(spec, settings).connection();
        settings.keySet().removeIf(name -> serverOnly.contains(name.toLowerCase(Locale.ROOT)));
        if (description.isEmpty()) {
            description = describe(server.setting(settings));
        }
        try (ScratchDatabase scratch = new ScratchDatabase("run", sql -> administer(server, sql))) {
            Conninfo database = server.with("dbname", scratch.name());
            return new PgbenchRun(pgbench, database, spec).run(settings, () -> look(database));
        }
    }

    private Cluster cluster(RunSpec spec, Map<String, String> settings) throws InterruptedException {
        if (cluster == null) {
            serverOnly = Cluster.serverOnlySettings(build);
            Map<String, String> configuration = new LinkedHashMap<>();
            configuration.put(
                    "max_connections",
                    "" + Math.max(USUAL_CONNECTIONS, spec.conditions().clients() + SPARE_CONNECTIONS));
            settings.forEach((name, value) -> {
                if (serverOnly.contains(name.toLowerCase(Locale.ROOT))) {
                    configuration.put(name.toLowerCase(Locale.ROOT), value);
                }
            });
            cluster = new Cluster(build, configuration);
        }
        return cluster;
    }

    /** It is never cut short: a CREATE DATABASE that went on by itself could outlast its DROP. */
    private void administer(Conninfo server, String sql) throws InterruptedException {
        try (Child psql = pgbench.programs().startPsql(server, List.of(sql))) {
            psql.finish();
        }
    }

    private String describe(Conninfo session) throws InterruptedException {
        List<String> row = pgbench.programs()
                .psql(
                        session,
                        List.of(
                                "SELECT current_setting('server_version'), current_setting('synchronous_commit'), current_setting('fsync')"))
                .get(0);
        String version = row.get(0).replaceFirst(" .*", "");
        if (Integer.parseInt(version.replaceFirst("\\D.*", "")) < OLDEST_VERSION) {
            throw new BadInputException(
                    "the server is PostgreSQL " + version + ", and " + OLDEST_VERSION + " is the oldest that will do");
        }
        return "PostgreSQL " + version
                + (given == null ? " from " + build.folder() + ", in a new cluster" : " at " + given)
                + ", with synchronous_commit = " + row.get(1) + " and fsync = " + row.get(2) + ".";
    }

    private PgbenchRun.State look(Conninfo database) throws InterruptedException {
        List<List<String>> rows;
        int looks = 0;
        do {
            rows = pgbench.programs().psql(database, List.of(OTHERS, COUNTS));
        } while (!rows.get(0).get(0).equals("0") && ++looks < MOST_LOOKS_FOR_OTHERS);
        Map<String, Long> counters = new LinkedHashMap<>();
        for (int i = 0; i < COUNTERS.size(); i++) {
            counters.put(COUNTERS.get(i).label(), Long.valueOf(rows.get(1).get(i)));
        }
        return new PgbenchRun.State(counters, Long.parseLong(rows.get(1).get(COUNTERS.size())));
    }

    @Override
    public void close() {
        if (cluster != null) {
            cluster.close();
            cluster = null;
        }
    }
}
