package io.tuplock.lab;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.io.Durations;
import io.tuplock.internal.io.TextFiles;
import io.tuplock.internal.measure.Conditions;
import io.tuplock.internal.pgbench.Driving;
import io.tuplock.internal.pgbench.Material;
import io.tuplock.internal.pgbench.Protocol;
import io.tuplock.internal.pgbench.ScriptWorkload;
import io.tuplock.internal.pgbench.Source;
import io.tuplock.internal.pgbench.StandardTables;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.teller.HistoryWorkload;
import io.tuplock.internal.teller.Keys;
import io.tuplock.internal.teller.Mix;
import io.tuplock.internal.teller.TellerTransaction;
import io.tuplock.internal.teller.TellerTransaction.Framing;
import io.tuplock.internal.teller.Tellers;
import io.tuplock.internal.workload.Workload;
import io.tuplock.model.Isolation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The defaults and checks of what the clients do. */
final class Workloads {
    /** In autocommit a row is locked only while its backend runs, so with fewer cores than this few updates meet. */
    private static final int CORES_FOR_AUTOCOMMIT = 32;

    static final List<Option<?>> NAMING_A_SCRIPT =
            List.of(Options.FILE, Options.BUILTIN, Options.SKIP_SOME_UPDATES, Options.SELECT_ONLY);

    /** With any of these, the command line is one for pgbench, which runs tpcb-like when it names no script. */
    private static final List<Option<?>> FOR_SCRIPTS = List.of(
            Options.FOREIGN_KEYS,
            Options.REPORT_PER_COMMAND,
            Options.SCALE,
            Options.INIT_STEPS,
            Options.PROTOCOL,
            Options.SETUP,
            Options.DEFINE,
            Options.CHECK);

    private final Setup setup;
    private final EngineKind engine;
    private final boolean blockByDefault;

    private Workloads(Setup setup, EngineKind engine, boolean blockByDefault) {
        this.blockByDefault = blockByDefault;
        this.setup = setup;
        this.engine = engine;
    }

    /** The workloads named and the scripts given, or else these presets. */
    static List<Workload> of(Setup setup, EngineKind engine, List<Tellers> presets, boolean blockByDefault) {
        return new Workloads(setup, engine, blockByDefault).all(presets);
    }

    /** Whether the tellers would meet too seldom in autocommit. Arms run in a block unasked only if that holds for all. */
    static boolean wantsBlock(Setup setup, EngineKind engine) {
        return engine == EngineKind.THREADS
                && !setup.has(Options.TRANSACTION_BLOCK)
                && !setup.has(Options.HOLD)
                && setup.get(Options.JOBS).orElse(1) > 0
                && Runtime.getRuntime().availableProcessors() < CORES_FOR_AUTOCOMMIT;
    }

    private List<Workload> all(List<Tellers> presets) {
        // A server has settings under the tellers too.
        boolean setsSessions = setup.has(Options.SET) && !Targets.isAServer(engine);
        if (!namesAScript() && !setsSessions && FOR_SCRIPTS.stream().noneMatch(setup::has)) {
            return tellers(presets);
        }
        if (setup.has(Options.CHECK_HISTORY)) {
            throw new BadInputException(
                    "--check-history needs a teller workload, since a script's rows have no versions");
        } else if (!setup.has(Options.WORKLOAD)) {
            setup.refuse(
                    "shapes the teller workloads, and a script says that for itself",
                    Options.ROWS,
                    Options.INDEX,
                    Options.DISTRIBUTION,
                    Options.ROWS_PER_TRANSACTION,
                    Options.MIX,
                    Options.ROLLBACK_RATE,
                    Options.TRANSACTION_BLOCK,
                    Options.HOLD);
            return List.of(script());
        } else if (!namesAScript()) {
            throw new BadInputException(
                    "pgbench's options, such as -s and -D, are for scripts: add -f or -b, or leave out --workload");
        }
        return Stream.concat(tellers(presets).stream(), Stream.of(script())).toList();
    }

    private List<Workload> tellers(List<Tellers> presets) {
        Stream<Tellers> chosen = setup.has(Options.WORKLOAD)
                ? setup.all(Options.WORKLOAD).stream()
                        .distinct()
                        .flatMap(name -> Tellers.PRESETS.stream()
                                .filter(preset -> preset.name().equals(name)))
                : presets.stream();
        return chosen.map(this::shaped).toList();
    }

    private Workload shaped(Tellers preset) {
        TellerTransaction transaction = new TellerTransaction(
                setup.get(Options.DISTRIBUTION).map(Keys::parse).orElse(Keys.UNIFORM),
                setup.get(Options.ROWS_PER_TRANSACTION).orElse(1),
                setup.get(Options.MIX).map(Mix::parse).orElse(Mix.UPDATES),
                isolation(),
                framing(),
                setup.get(Options.MAX_TRIES).orElse(TellerTransaction.DEFAULT_MAX_TRIES),
                setup.get(Options.ROLLBACK_RATE).orElse(0.0),
                setup.get(Options.HOLD).orElse(Duration.ZERO));
        Tellers tellers = new Tellers(
                preset.name(),
                setup.get(Options.ROWS).orElse(preset.rows()),
                setup.get(Options.INDEX).orElse(preset.indexed()),
                fillfactor(),
                transaction);
        return setup.is(Options.CHECK_HISTORY) ? new HistoryWorkload(tellers) : tellers;
    }

    private Framing framing() {
        if (blockByDefault) {
            return Framing.BLOCK_FOR_FEW_CORES;
        }
        return setup.is(Options.TRANSACTION_BLOCK) ? Framing.BLOCK : Framing.AUTOCOMMIT;
    }

    private Workload script() {
        if (!namesAScript() && setup.has(Options.SETUP)) {
            throw new BadInputException("--setup needs a script to run: add -f FILE");
        }
        int scale = setup.get(Options.SCALE).orElse(1);
        String steps = setup.get(Options.INIT_STEPS).orElse(null);
        if (setup.is(Options.FOREIGN_KEYS)) {
            steps = Objects.requireNonNullElse(steps, StandardTables.DEFAULT_STEPS)
                            .replace("f", "") + "f";
        }
        List<Source> setups = setup.all(Options.SETUP).stream()
                .map(file -> new Source(file.toString(), TextFiles.read(file), 0))
                .toList();
        Material material = Material.of(
                scripts(),
                setups,
                setup.all(Options.CHECK),
                steps,
                scale,
                fillfactor(),
                setup.is(Options.UNLOGGED_TABLES));
        Map<String, String> variables = new LinkedHashMap<>(Map.of("scale", String.valueOf(scale)));
        variables.putAll(setup.pairs(Options.DEFINE));
        Driving driving = new Driving(
                Protocol.valueOf(setup.get(Options.PROTOCOL).orElse("simple").toUpperCase(Locale.ROOT)),
                variables,
                sessionSettings(),
                setup.get(Options.MAX_TRIES).orElse(1),
                setup.is(Options.REPORT_PER_COMMAND),
                setup.get(Options.SEED).orElse(1L),
                material.mayChangeScale() && !setup.pairs(Options.DEFINE).containsKey("scale"));
        return engine == EngineKind.POSTGRES
                ? ScriptWorkload.unrehearsed(material, driving)
                : ScriptWorkload.of(material, driving);
    }

    /** Those that other options imply, and then those of {@code --set}. */
    private Map<String, String> sessionSettings() {
        Map<String, String> settings = new LinkedHashMap<>();
        setup.get(Options.DEADLOCK_TIMEOUT)
                .filter(timeout -> !timeout.equals(Conditions.Limits.DEFAULT.deadlockTimeout()))
                .ifPresent(timeout -> settings.put("deadlock_timeout", Durations.format(timeout)));
        if (isolation() != Isolation.READ_COMMITTED) {
            settings.put(
                    "default_transaction_isolation",
                    TellerTransaction.label(isolation()).replace('-', ' '));
        }
        settings.putAll(setup.pairs(Options.SET));
        return settings;
    }

    private List<Source> scripts() {
        List<String> names = new ArrayList<>(namesAScript() ? setup.all(Options.BUILTIN) : List.of("tpcb-like"));
        names.addAll(setup.is(Options.SKIP_SOME_UPDATES) ? List.of("simple-update") : List.of());
        names.addAll(setup.is(Options.SELECT_ONLY) ? List.of("select-only") : List.of());
        return Stream.concat(
                        setup.all(Options.FILE).stream().map(Source::file),
                        names.stream().map(Source::builtIn))
                .toList();
    }

    private boolean namesAScript() {
        return NAMING_A_SCRIPT.stream().anyMatch(setup::has);
    }

    private int fillfactor() {
        return setup.get(Options.FILLFACTOR).orElse(100);
    }

    private Isolation isolation() {
        return setup.get(Options.ISOLATION).orElse(Isolation.READ_COMMITTED);
    }
}
