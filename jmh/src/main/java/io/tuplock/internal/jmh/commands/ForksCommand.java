package io.tuplock.internal.jmh.commands;

import io.tuplock.internal.cli.PlanCommand;
import io.tuplock.internal.compare.Effort;
import io.tuplock.internal.compare.Plan;
import io.tuplock.internal.compare.Trial;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.jmh.forks.BenchmarkCase;
import io.tuplock.internal.jmh.forks.Timing;
import io.tuplock.internal.options.OptionValues;
import io.tuplock.internal.results.Results;
import io.tuplock.lab.Options;
import io.tuplock.lab.Setup;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that the commands share. Those that {@code tuplock compare} has too are read as it reads them. */
abstract class ForksCommand extends PlanCommand {
    /** Two JVMs of one program differ by more than compare's tolerance, through what the JIT makes of it. */
    private static final double USUAL_TOLERANCE = 3;

    private static final double USUAL_PRECISION = 2;
    private static final int MOST_SECONDS = 3600;

    @Option(
            names = "--cases",
            split = ",",
            paramLabel = "CASE",
            description = "Only these of the cases that are named below.")
    private List<String> only = new ArrayList<>();

    @Option(names = "--rounds", paramLabel = "N", description = "Forks of each arm; with --precision, the most.")
    @Nullable
    String rounds;

    @Option(
            names = "--precision",
            paramLabel = "PERCENT",
            description = "Add rounds until the intervals have this half-width.")
    private @Nullable String precision;

    @Option(
            names = "--tolerance",
            paramLabel = "PERCENT",
            description = "Changes within this are 'same' (default: 3%%).")
    private @Nullable String tolerance;

    @Option(
            names = {"-T", "--time"},
            paramLabel = "TIME",
            description = "How long each fork is measured.")
    private @Nullable String time;

    @Option(
            names = "--warmup",
            paramLabel = "SECONDS",
            description = "Stop waiting for the JIT compiler after so long (default: 30).")
    private @Nullable Integer warmUpSeconds;

    private Setup setup = Setup.none();

    abstract List<BenchmarkCase> cases();

    abstract Trial trial(BenchmarkCase benchmark);

    /** The command's name, and its own options as words that give them again. */
    abstract List<String> words();

    /** The effort that the options ask for, or else the usual precision for at most so long. */
    final Effort effort(double usualSeconds) {
        return effort(Effort.within(USUAL_PRECISION, usualSeconds));
    }

    final Effort effort(Effort usual) {
        if (!setup.has(Options.ROUNDS) && !setup.has(Options.PRECISION)) {
            return usual;
        }
        return new Effort(
                setup.get(Options.ROUNDS).orElse(Effort.MAX_ROUNDS),
                setup.get(Options.PRECISION).orElse(0.0),
                false,
                0);
    }

    final Timing timing(Duration usual, Duration turn) {
        Duration measured = setup.get(Options.TIME).orElse(usual);
        if (measured.toMillis() < 1 || measured.toSeconds() > MOST_SECONDS) {
            throw new BadInputException("-T must be from 1ms to 1h");
        }
        return new Timing(measured, turn, warmUpSeconds);
    }

    @Override
    protected Plan plan() {
        read(Options.ROUNDS, rounds);
        read(Options.PRECISION, precision);
        read(Options.TOLERANCE, tolerance);
        read(Options.TIME, time);
        if (warmUpSeconds != null) {
            OptionValues.inRange("--warmup", warmUpSeconds, 0, MOST_SECONDS);
        }
        List<String> command = new ArrayList<>(List.of(Results.JMH_PROGRAM));
        command.addAll(words());
        command.addAll(only.isEmpty() ? List.of() : List.of("--cases", String.join(",", only)));
        command.addAll(warmUpSeconds == null ? List.of() : List.of("--warmup", warmUpSeconds.toString()));
        command.addAll(setup.arguments());
        List<BenchmarkCase> chosen = only.isEmpty()
                ? cases()
                : only.stream().map(this::named).distinct().toList();
        return new Plan(
                command,
                chosen.stream().map(this::trial).toList(),
                1,
                setup.get(Options.TOLERANCE).orElse(USUAL_TOLERANCE),
                List.of());
    }

    private void read(io.tuplock.lab.Option<?> option, @Nullable String text) {
        setup = text == null ? setup : setup.withText(option, text);
    }

    private BenchmarkCase named(String name) {
        return cases().stream()
                .filter(each -> each.name().equals(name.strip().toLowerCase(Locale.ROOT)))
                .findFirst()
                .orElseThrow(() -> new BadInputException("unknown case '" + name + "': choose from "
                        + cases().stream().map(BenchmarkCase::name).collect(Collectors.joining(", "))));
    }
}
