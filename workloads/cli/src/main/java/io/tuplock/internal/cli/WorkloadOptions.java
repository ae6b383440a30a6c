package io.tuplock.internal.cli;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.io.Durations;
import io.tuplock.internal.measure.Conditions;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.teller.Keys;
import io.tuplock.internal.teller.Mix;
import io.tuplock.internal.teller.TellerTransaction;
import io.tuplock.internal.teller.Tellers;
import io.tuplock.internal.workload.Workload;
import io.tuplock.model.Isolation;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What the clients do. */
@SuppressWarnings("NullAway.Init") // Picocli sets the spec.
final class WorkloadOptions {
    private static final int MAX_ROWS_PER_TRANSACTION = 1000;

    /** On a small machine threads seldom meet unless they sleep while they hold the row. */
    private static final Duration HOLD_ON_THREADS = Duration.ofNanos(50_000);

    private static final List<String> TELLERS_ONLY = List.of(
            "--rows",
            "--index",
            "--distribution",
            "--rows-per-transaction",
            "--mix",
            "--rollback-rate",
            "--transaction-block",
            "--hold");

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--workload",
            split = ",",
            paramLabel = "NAME",
            hideParamSyntax = true,
            description =
                    "high-contention (100 tellers, no index), low-contention (1,000,000 by key), or both with a comma.")
    private @Nullable List<String> names;

    @Option(names = "--rows", paramLabel = "N", description = "Tellers in the table.")
    private @Nullable Integer rows;

    @Option(
            names = "--index",
            arity = "0..1",
            paramLabel = "BOOL",
            description = "Find tellers by primary key; with false, by a scan.")
    private @Nullable Boolean index;

    @Option(
            names = {"-F", "--fillfactor"},
            paramLabel = "N",
            description = "How full inserts leave a page (default: 100).")
    private int fillfactor = 100;

    @Option(
            names = "--distribution",
            paramLabel = "KIND",
            description = "uniform (default), zipfian[:EXPONENT], or hot:ROWS:PERCENT.")
    private String distribution = "uniform";

    @Option(
            names = "--rows-per-transaction",
            paramLabel = "N",
            description = "Tellers that a transaction visits (default: 1).")
    private int rowsPerTransaction = 1;

    @Option(
            names = "--mix",
            paramLabel = "OP=WEIGHT,...",
            description =
                    "Of update (default), delete-insert, select, for-key-share, for-share, for-no-key-update, for-update.")
    private String mix = "update";

    @Option(names = "--isolation", paramLabel = "LEVEL", description = "read-committed (default) or repeatable-read.")
    private String isolation = "read-committed";

    @Option(
            names = "--max-tries",
            paramLabel = "N",
            description =
                    "Tries of a transaction that deadlocks or cannot serialize; 0 for no limit (default: 100 for tellers, 1 for scripts).")
    private @Nullable Integer maxTries;

    @Option(names = "--rollback-rate", paramLabel = "PERCENT", description = "Transactions that roll back on purpose.")
    private String rollbackRate = "0";

    @Option(
            names = "--transaction-block",
            arity = "0..1",
            paramLabel = "BOOL",
            description = "Send BEGIN and COMMIT around even one statement.")
    private boolean block;

    @Option(
            names = "--hold",
            paramLabel = "TIME",
            description = "How long rows stay locked before the commit (default: 0 on sim, 50us on threads).")
    private @Nullable String hold;

    @Mixin
    private ScriptOptions scripts = new ScriptOptions();

    /** The workloads named and the scripts given, or else these presets, as they run under some conditions. */
    List<Workload> workloads(Conditions conditions, List<Tellers> presets) {
        scripts.refuseStrayWords();
        if (!scripts.areGiven()) {
            return tellers(conditions.engine(), presets);
        }
        if (names == null) {
            refuseTellerOptions();
            return List.of(script(conditions));
        }
        if (!scripts.namesAScript()) {
            throw new BadInputException(
                    "pgbench's options, such as -s and -D, are for scripts: add -f or -b, or leave out --workload");
        }
        return Stream.concat(tellers(conditions.engine(), presets).stream(), Stream.of(script(conditions)))
                .toList();
    }

    private void refuseTellerOptions() {
        for (String option : TELLERS_ONLY) {
            if (!spec.findOption(option).originalStringValues().isEmpty()) {
                throw new BadInputException(option + " shapes the teller workloads, and a script says that for itself");
            }
        }
    }

    private Workload script(Conditions conditions) {
        Map<String, String> settings = new LinkedHashMap<>();
        Duration deadlockTimeout = conditions.limits().deadlockTimeout();
        if (!deadlockTimeout.equals(Conditions.Limits.DEFAULT.deadlockTimeout())) {
            settings.put("deadlock_timeout", Durations.format(deadlockTimeout));
        }
        if (isolation() != Isolation.READ_COMMITTED) {
            settings.put(
                    "default_transaction_isolation",
                    TellerTransaction.label(isolation()).replace('-', ' '));
        }
        return scripts.workload(fillfactor(), maxTries(1), settings);
    }

    private List<Workload> tellers(EngineKind engine, List<Tellers> presets) {
        List<Tellers> chosen = names == null
                ? presets
                : names.stream()
                        .map(name -> OptionValues.oneOf("workload", name, Tellers.PRESETS, Tellers::name))
                        .distinct()
                        .toList();
        if (chosen.isEmpty()) {
            throw new BadInputException("--workload names no workload");
        }
        return chosen.stream().<Workload>map(preset -> tellers(preset, engine)).toList();
    }

    private Tellers tellers(Tellers preset, EngineKind engine) {
        return new Tellers(
                preset.name(),
                OptionValues.inRange("--rows", Objects.requireNonNullElse(rows, preset.rows()), 1, Tellers.MAX_ROWS),
                Objects.requireNonNullElse(index, preset.indexed()),
                fillfactor(),
                transaction(engine));
    }

    private TellerTransaction transaction(EngineKind engine) {
        Duration defaultHold = engine == EngineKind.THREADS ? HOLD_ON_THREADS : Duration.ZERO;
        return new TellerTransaction(
                Keys.parse(distribution),
                OptionValues.inRange("--rows-per-transaction", rowsPerTransaction, 1, MAX_ROWS_PER_TRANSACTION),
                OptionValues.parse("--mix", mix, Mix::parse),
                isolation(),
                block,
                maxTries(TellerTransaction.DEFAULT_MAX_TRIES),
                OptionValues.percent("--rollback-rate", rollbackRate),
                hold == null ? defaultHold : OptionValues.withUnit("--hold", hold));
    }

    private int fillfactor() {
        return OptionValues.inRange("--fillfactor", fillfactor, 10, 100);
    }

    private Isolation isolation() {
        return OptionValues.oneOf("isolation level", isolation, List.of(Isolation.values()), TellerTransaction::label);
    }

    private int maxTries(int unlessGiven) {
        return OptionValues.inRange(
                "--max-tries", Objects.requireNonNullElse(maxTries, unlessGiven), 0, Integer.MAX_VALUE);
    }
}
