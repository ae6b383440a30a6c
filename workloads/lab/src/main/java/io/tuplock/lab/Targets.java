package io.tuplock.lab;

import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.measure.ModelledTarget;
import io.tuplock.internal.measure.Target;
import io.tuplock.internal.measure.ThreadsTarget;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.runtime.LogDevice;
import io.tuplock.internal.servers.Conninfo;
import io.tuplock.internal.servers.Pgbench;
import io.tuplock.internal.servers.PostgresTarget;
import io.tuplock.internal.servers.Programs;
import io.tuplock.internal.servers.ServeTarget;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The defaults and checks of where runs are made. */
final class Targets {
    private static final int USUAL_CORES = 32;

    /** So few that a client seldom waits for its thread, and the server is what limits the throughput. */
    private static final int CLIENTS_FOR_EACH_THREAD = 3;

    private Targets() {}

    static List<EngineKind> engines(Setup setup, EngineKind usual) {
        if (!setup.has(Options.ENGINE)) {
            return List.of(setup.has(Options.POSTGRES) || setup.has(Options.PG_BIN) ? EngineKind.POSTGRES : usual);
        }
        return setup.all(Options.ENGINE).stream()
                .map(name -> EngineKind.valueOf(name.toUpperCase(Locale.ROOT)))
                .distinct()
                .toList();
    }

    /** Refuses an option that would do nothing on any of the engines. */
    static void refuseIdleOptions(Setup setup, List<EngineKind> engines) {
        if (!engines.contains(EngineKind.SIM)
                && Stream.of(Options.CORES, Options.COSTS, Options.COST, Options.TABLES)
                        .anyMatch(setup::has)) {
            throw new BadInputException(
                    "--cores, --costs, --cost and --tables are for a modelled machine: they need --engine sim");
        }
        if (!engines.contains(EngineKind.POSTGRES)) {
            setup.refuse("names a real server: it needs --engine postgres", Options.POSTGRES);
        }
        if (engines.stream().noneMatch(Targets::isAServer)) {
            setup.refuse("needs --engine postgres or serve", Options.PG_BIN);
        }
        if (engines.equals(List.of(EngineKind.POSTGRES))) {
            setup.refuse(
                    "is for tuplock's own engine; change a real server with --set",
                    Options.FLUSH_LATENCY,
                    Options.VACUUM_EVERY,
                    Options.MAX_MEMORY,
                    Options.FIRST_XID);
        }
        if (engines.stream().allMatch(Targets::isAServer)) {
            setup.refuse("needs --engine sim or threads", Options.REPORT_PER_COMMAND, Options.CHECK_HISTORY);
        }
    }

    static boolean isAServer(EngineKind engine) {
        return engine == EngineKind.POSTGRES || engine == EngineKind.SERVE;
    }

    /** Every arm is driven by the baseline's pgbench, so that two builds differ only in their servers. */
    static Target of(Setup setup, EngineKind engine, int clients, Setup baseline, boolean isCompared) {
        int usualJobs = engine.isModelled()
                ? (clients + CLIENTS_FOR_EACH_THREAD - 1) / CLIENTS_FOR_EACH_THREAD
                : Runtime.getRuntime().availableProcessors();
        int jobs = Math.min(setup.get(Options.JOBS).orElse(usualJobs), clients);
        if (jobs == 0 && engine != EngineKind.THREADS) {
            throw new BadInputException("-j 0 leaves out the client program: it needs --engine threads");
        }
        return switch (engine) {
            case SIM -> new ModelledTarget(setup.get(Options.CORES).orElse(USUAL_CORES), jobs, costs(setup));
            case THREADS -> new ThreadsTarget(jobs, flushLatency(setup), isCompared);
            case SERVE -> new ServeTarget(pgbench(setup, jobs, baseline), flushLatency(setup));
            case POSTGRES -> {
                if (!setup.has(Options.POSTGRES) && !setup.has(Options.PG_BIN)) {
                    throw new BadInputException(
                            "--engine postgres needs a server (--postgres CONNINFO), or a build to start one from (--pg-bin DIR)");
                }
                yield new PostgresTarget(
                        pgbench(setup, jobs, baseline),
                        setup.get(Options.POSTGRES).map(Conninfo::parse).orElse(null),
                        programs(setup));
            }
        };
    }

    static CostProfile costs(Setup setup) {
        CostProfile profile = CostProfile.load(setup.get(Options.COSTS).orElse(CostProfile.POSTGRES));
        profile = setup.has(Options.FLUSH_LATENCY) ? profile.withFlushLatency(flushLatency(setup)) : profile;
        for (String override : setup.all(Options.COST)) {
            profile = profile.withOverride(override);
        }
        if (profile.costs().stream()
                .filter(cost -> !cost.name().startsWith(CostProfile.VARIANT_PREFIX))
                .allMatch(cost ->
                        cost.nanos() == 0 || cost.name().matches("time_slice|sleeper_credit|migration_cost|cold_.*"))) {
            throw new BadInputException("every cost is 0, so virtual time would never pass");
        }
        return profile;
    }

    static Duration flushLatency(Setup setup) {
        return setup.get(Options.FLUSH_LATENCY).orElse(LogDevice.DEFAULT_LATENCY);
    }

    private static Pgbench pgbench(Setup setup, int jobs, Setup baseline) {
        return new Pgbench(programs(baseline.has(Options.PG_BIN) ? baseline : setup), jobs, setup.pairs(Options.SET));
    }

    private static Programs programs(Setup setup) {
        return new Programs(setup.get(Options.PG_BIN).orElse(null));
    }
}
