package io.tuplock.internal.cli;

import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.cost.MachineCost;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.measure.Conditions;
import io.tuplock.internal.measure.Length;
import io.tuplock.internal.measure.Model;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.sim.SimConfig;
import io.tuplock.internal.text.Published;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How each run is made: on what, with how many clients, and for how long. */
final class RunOptions {
    private static final int DEFAULT_CORES = 32;
    private static final long MAX_TRANSACTIONS = 1_000_000_000_000L;
    private static final double LEAST_RATE = 0.01;
    private static final double MOST_RATE = 1e9;

    @Option(
            names = "--engine",
            split = ",",
            paramLabel = "ENGINE",
            hideParamSyntax = true,
            description = "sim models a machine in virtual time; threads measures this one.")
    private @Nullable List<String> engines;

    @Option(
            names = {"-c", "--clients", "--client"},
            paramLabel = "N",
            description = "Clients (default: 50).")
    private int clients = Published.CLIENTS;

    @Option(
            names = {"-T", "--time"},
            paramLabel = "TIME",
            description = "Length of each run, such as 5 (seconds) or 200ms. Virtual time on sim.")
    private @Nullable String time;

    @Option(
            names = {"-t", "--transactions"},
            paramLabel = "N",
            description = "Transactions per client in each run, in place of -T.")
    private @Nullable Long transactions;

    @Option(names = "--warmup", paramLabel = "TIME", description = "Time before each run that is not measured.")
    private @Nullable String warmUp;

    @Option(names = "--think", paramLabel = "TIME", description = "Each client's pause between transactions.")
    private String think = "0";

    @Option(
            names = {"-R", "--rate"},
            paramLabel = "N",
            description = "Transactions due each second, over all clients, at random moments.")
    private @Nullable Double rate;

    @Option(
            names = "--deadlock-timeout",
            paramLabel = "TIME",
            description = "The wait before a deadlock check (default: 1s).")
    private String deadlockTimeout = "1s";

    @Option(
            names = {"--seed", "--random-seed"},
            paramLabel = "N",
            description = "Decides every random choice (default: 1).")
    private long seed = 1;

    @Option(names = "--cores", paramLabel = "N", description = "Cores that sim models (default: 32).")
    private @Nullable Integer cores;

    @Option(
            names = {"-j", "--jobs"},
            paramLabel = "N",
            description = "Client threads that sim models (default: one for 10 clients).")
    private @Nullable Integer jobs;

    @Option(
            names = "--costs",
            paramLabel = "PROFILE",
            description = "Costs for sim: postgres (default), native, or a file.")
    private @Nullable String costs;

    @Option(
            names = "--cost",
            split = ",",
            paramLabel = "STEP=NS",
            hideParamSyntax = true,
            description = "Override one cost. Repeatable.")
    private List<String> overrides = new ArrayList<>();

    @Mixin
    private DatabaseOptions database = new DatabaseOptions();

    List<EngineKind> engines(EngineKind unlessGiven) {
        List<EngineKind> chosen = engines == null || engines.isEmpty()
                ? List.of(unlessGiven)
                : engines.stream()
                        .map(name ->
                                OptionValues.oneOf("engine", name, List.of(EngineKind.values()), EngineKind::label))
                        .distinct()
                        .toList();
        if (!chosen.contains(EngineKind.SIM) && (cores != null || costs != null || !overrides.isEmpty())) {
            throw new BadInputException(
                    "--cores, --costs and --cost describe a modelled machine: they need --engine sim");
        }
        return chosen;
    }

    long seed() {
        return seed;
    }

    boolean hasLength() {
        return time != null || transactions != null;
    }

    Conditions conditions(EngineKind engine) {
        OptionValues.inRange("-c (clients)", clients, 1, Conditions.MAX_CLIENTS);
        return new Conditions(
                engine == EngineKind.SIM ? model() : null,
                clients,
                warmUp == null
                        ? Length.usualWarmUp(engine, clients)
                        : new Length.Time(OptionValues.seconds("--warmup", warmUp)),
                length(engine),
                OptionValues.withUnit("--think", think),
                rate(),
                database.vacuumEvery(),
                limits());
    }

    CostProfile costs() {
        CostProfile profile = CostProfile.load(Objects.requireNonNullElse(costs, CostProfile.POSTGRES));
        for (String override : overrides) {
            profile = OptionValues.parse("--cost", override, profile::withOverride);
        }
        if (profile.costs().stream()
                .filter(cost -> !cost.name().startsWith(CostProfile.VARIANT_PREFIX))
                .allMatch(cost -> cost.nanos() == 0 || cost.name().equals(MachineCost.TIME_SLICE.label()))) {
            throw new BadInputException("every cost is 0, so virtual time would never pass");
        }
        return profile;
    }

    private double rate() {
        if (rate != null && !(rate >= LEAST_RATE && rate <= MOST_RATE)) {
            throw new BadInputException("-R (rate) must be from 0.01 to 1,000,000,000 a second, not " + rate);
        }
        return Objects.requireNonNullElse(rate, 0.0);
    }

    private Model model() {
        int usualJobs = (clients * Published.JOBS + Published.CLIENTS - 1) / Published.CLIENTS;
        int threads = OptionValues.inRange(
                "-j", Objects.requireNonNullElse(jobs, usualJobs), 1, SimConfig.MAX_CLIENT_THREADS);
        return new Model(
                OptionValues.inRange(
                        "--cores", Objects.requireNonNullElse(cores, DEFAULT_CORES), 1, SimConfig.MAX_CORES),
                Math.min(threads, clients),
                costs());
    }

    private Length length(EngineKind engine) {
        if (time != null && transactions != null) {
            throw new BadInputException("give either a time (-T) or a number of transactions (-t), not both");
        } else if (time != null) {
            return new Length.Time(OptionValues.positive("-T", OptionValues.seconds("-T", time)));
        } else if (transactions != null) {
            return new Length.EachClient(OptionValues.inRange("-t", transactions, 1, MAX_TRANSACTIONS));
        }
        return Length.usual(engine, clients);
    }

    private Conditions.Limits limits() {
        Duration timeout = OptionValues.withUnit("--deadlock-timeout", deadlockTimeout);
        return new Conditions.Limits(
                database.maxMemoryBytes(), database.firstXid(), OptionValues.positive("--deadlock-timeout", timeout));
    }
}
