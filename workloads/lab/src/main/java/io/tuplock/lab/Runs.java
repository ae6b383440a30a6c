package io.tuplock.lab;

import com.sun.management.OperatingSystemMXBean;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.measure.Conditions;
import io.tuplock.internal.measure.Length;
import io.tuplock.internal.pgbench.ScriptWorkload;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.sim.SimConfig;
import io.tuplock.internal.text.Published;
import io.tuplock.internal.workload.Workload;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Locale;

/** The defaults and checks of how each run is made. */
final class Runs {
    private static final long LEAST_MEMORY_BYTES = 1 << 20;
    private static final Duration USUAL_VACUUM = Duration.ofMinutes(1);

    // On sim, in statements. A hot table has nearly stopped growing by the end of this warm-up.
    private static final long MODELLED_WARM_UP = 10_000;
    private static final long MODELLED_LENGTH = 24_000;
    private static final long FEWEST_TRANSACTIONS = 2000;

    /**
     * These and their client threads each have one of the usual 32 cores. With more, holders of lightweight locks lose
     * their cores, and the stalls that follow hide any change of less than a few percent.
     */
    private static final int MODELLED_TELLER_CLIENTS = 20;

    private Runs() {}

    static boolean hasLength(Setup setup) {
        return setup.has(Options.TIME) || setup.has(Options.TRANSACTIONS);
    }

    private static int clients(Setup setup, EngineKind engine, Workload workload) {
        boolean modelsTellers = engine.isModelled() && !(workload instanceof ScriptWorkload);
        return setup.get(Options.CLIENTS).orElse(modelsTellers ? MODELLED_TELLER_CLIENTS : Published.CLIENTS);
    }

    static Conditions conditions(Setup setup, EngineKind engine, Workload workload) {
        Length warmUp = setup.get(Options.WARMUP)
                .<Length>map(Length.Time::new)
                .orElseGet(() -> usualWarmUp(setup, engine, workload));
        Length length = length(setup, engine, workload);
        if (engine.isModelled()
                && warmUp.duration().plus(length.duration()).compareTo(Duration.ofDays(SimConfig.MAX_DAYS)) > 0) {
            throw new BadInputException(
                    "-T and --warmup come to more than the limit of " + SimConfig.MAX_DAYS + " days of virtual time");
        }
        return new Conditions(
                clients(setup, engine, workload),
                warmUp,
                length,
                setup.get(Options.THINK).orElse(Duration.ZERO),
                setup.get(Options.RATE).orElse(0.0),
                setup.get(Options.LATENCY_LIMIT).orElse(Duration.ZERO),
                vacuumEvery(setup),
                limits(setup));
    }

    /** The workload, unless its tables are too large. */
    static Workload fitting(Workload workload, Conditions conditions) {
        long allowed = conditions.limits().maxMemoryBytes();
        if (workload.tableBytes() > allowed) {
            throw new BadInputException(String.format(
                    Locale.ROOT,
                    "%s will not fit in memory: its table needs about %,d MB and --max-memory is %,d MB; give fewer rows or more memory",
                    workload.name(),
                    (workload.tableBytes() >> 20) + 1,
                    allowed >> 20));
        }
        return workload;
    }

    private static Length length(Setup setup, EngineKind engine, Workload workload) {
        if (setup.has(Options.TIME) && setup.has(Options.TRANSACTIONS)) {
            throw new BadInputException("give either a time (-T) or a number of transactions (-t), not both");
        }
        return setup.get(Options.TIME)
                .<Length>map(Length.Time::new)
                .or(() -> setup.get(Options.TRANSACTIONS).map(Length.EachClient::new))
                .orElseGet(() -> switch (engine) {
                    case SIM -> modelled(MODELLED_LENGTH, workload, 40L * clients(setup, engine, workload));
                    case THREADS -> new Length.Time(Duration.ofSeconds(1));
                    case POSTGRES, SERVE -> new Length.Time(Duration.ofMillis(800));
                });
    }

    /** On threads it is for the JIT compiler. A server's run and its warm-up fill one of pgbench's whole seconds. */
    private static Length usualWarmUp(Setup setup, EngineKind engine, Workload workload) {
        return switch (engine) {
            case SIM -> modelled(MODELLED_WARM_UP, workload, 20L * clients(setup, engine, workload));
            case THREADS -> new Length.Time(Duration.ofSeconds(2));
            case POSTGRES, SERVE ->
                setup.has(Options.TRANSACTIONS) ? Length.none() : new Length.Time(Duration.ofMillis(200));
        };
    }

    private static Length modelled(long statements, Workload workload, long forTheClients) {
        return new Length.InAll(
                Math.max(statements / workload.statements(), Math.max(FEWEST_TRANSACTIONS, forTheClients)));
    }

    static Duration vacuumEvery(Setup setup) {
        return setup.get(Options.VACUUM_EVERY).orElse(USUAL_VACUUM);
    }

    static Conditions.Limits limits(Setup setup) {
        long installed =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        long bytes = setup.get(Options.MAX_MEMORY).orElse(installed / 2);
        if (bytes < LEAST_MEMORY_BYTES || bytes > installed) {
            throw new BadInputException("--max-memory must be from 1MB to this machine's " + (installed >> 20) + "MB");
        }
        Conditions.Limits usual = Conditions.Limits.DEFAULT;
        return new Conditions.Limits(
                bytes,
                setup.get(Options.FIRST_XID).orElse(usual.firstXid()),
                setup.get(Options.DEADLOCK_TIMEOUT).orElse(usual.deadlockTimeout()));
    }
}
