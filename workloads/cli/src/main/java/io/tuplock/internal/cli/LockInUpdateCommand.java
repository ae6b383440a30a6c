package io.tuplock.internal.cli;

import io.tuplock.internal.compare.Plan;
import io.tuplock.internal.compare.Trial;
import io.tuplock.internal.teller.Tellers;
import io.tuplock.internal.text.LockInUpdateText;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "lock-in-update",
        description = "Rerun the 2023 experiment on several modelled core counts, beside what was published.",
        footer = {"", "Example:", "  tuplock study lock-in-update --cores 8,64 --precision 0.3%% --markdown"})
@SuppressWarnings("NullAway.Init") // Picocli sets the spec.
final class LockInUpdateCommand implements Callable<Integer> {
    /** With 50 clients and 5 client threads, any machine beyond 55 cores behaves as 64 does. */
    private static final List<Integer> USUAL_CORES = List.of(2, 4, 8, 16, 32, 64);

    /** The options that leave the experiment as published. Their values go to {@link CompareOptions} as typed. */
    @SuppressWarnings({"UnusedVariable", "FieldCanBeLocal"})
    static final class Passed {
        @Spec
        private CommandSpec spec;

        @Option(
                names = "--workload",
                paramLabel = "NAME",
                description = "Only high-contention, or only low-contention.")
        private @Nullable String workload;

        @Option(
                names = "--rounds",
                paramLabel = "N",
                description = "Runs of each variant on each core count; at least 10.")
        private @Nullable String rounds;

        @Option(
                names = "--precision",
                paramLabel = "PERCENT",
                description = "Pick the rounds from a pilot, for intervals of this half-width.")
        private @Nullable String precision;

        @Option(
                names = {"-T", "--time"},
                paramLabel = "TIME",
                description = "Virtual time of each run.")
        private @Nullable String time;

        @Option(
                names = {"-t", "--transactions"},
                paramLabel = "N",
                description = "Transactions per client in each run.")
        private @Nullable String transactions;

        @Option(names = "--warmup", paramLabel = "TIME", description = "Virtual time before each run.")
        private @Nullable String warmUp;

        @Option(
                names = {"-j", "--jobs"},
                paramLabel = "N",
                description = "Client threads (default: 5, as published).")
        private @Nullable String jobs;

        @Option(names = "--costs", paramLabel = "PROFILE", description = "postgres (default), native, or a file.")
        private @Nullable String costs;

        @Option(names = "--seed", paramLabel = "N", description = "Decides every random choice (default: 1).")
        private @Nullable String seed;
    }

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--cores",
            split = ",",
            paramLabel = "N,N",
            hideParamSyntax = true,
            description = "Core counts (default: 2,4,8,16,32,64).")
    private @Nullable List<Integer> cores;

    @Mixin
    private Passed passed = new Passed();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Override
    public Integer call() {
        List<String> counts = (cores == null || cores.isEmpty() ? USUAL_CORES : cores)
                .stream().distinct().map(String::valueOf).toList();
        List<Trial> trials = new ArrayList<>();
        for (String count : counts) {
            // The control loads a million rows for each run, so it gets only the two ends of the sweep.
            boolean atAnEnd = count.equals(counts.get(0)) || count.equals(counts.get(counts.size() - 1));
            plan("--cores", count).trials().stream()
                    .filter(trial -> atAnEnd || !trial.workload().name().equals(Tellers.LOW_CONTENTION.name()))
                    .forEach(trials::add);
        }
        Plan each = plan();
        List<String> command = new ArrayList<>(List.of("study", spec.name(), "--cores", String.join(",", counts)));
        command.addAll(each.command().subList(1, each.command().size()));
        Plan all = new Plan(
                command,
                trials,
                each.variants(),
                each.baseline(),
                each.seed(),
                each.tolerancePercent(),
                each.precisionPercent(),
                List.of());
        return CompareCommand.compare(all, output, LockInUpdateText::write, spec.commandLine());
    }

    private Plan plan(String... more) {
        List<String> arguments = new ArrayList<>(OptionValues.typed(passed.spec));
        arguments.addAll(List.of(more));
        return CompareOptions.parse(arguments).plan();
    }
}
