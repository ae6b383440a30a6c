package io.tuplock.internal.cli;

import io.tuplock.internal.compare.Comparison;
import io.tuplock.internal.compare.Trial;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.measure.Pulse;
import io.tuplock.internal.measure.RunSpec;
import io.tuplock.internal.measure.Runner;
import io.tuplock.internal.measure.VariantChoice;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.statistics.Verdict;
import io.tuplock.internal.teller.Tellers;
import io.tuplock.internal.text.ResultsText;
import io.tuplock.internal.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "run",
        description = "Run one variant on one workload once, on threads unless --engine says sim.",
        footer = {
            "",
            "Examples:",
            "  tuplock run --variant combined -T 10 -P 1",
            "  tuplock run --engine sim --cores 256 -c 1000 -t 100 --json -",
            "  tuplock run --mix update=8,delete-insert,for-share --rows-per-transaction 3 --deadlock-timeout 5ms",
        })
@SuppressWarnings("NullAway.Init") // Picocli sets the spec.
final class RunCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(
            names = {"--variant", "--variants"},
            paramLabel = "VARIANT",
            description = "A name or a .java file (default: master).")
    private String variant = "master";

    @Option(
            names = {"-P", "--progress"},
            paramLabel = "TIME",
            description = "Print a progress line this often, in seconds.")
    private @Nullable String progress;

    @Option(names = "--check-history", description = "Record what the clients see, and look for anomalies in it.")
    private boolean checkHistory;

    @Mixin
    private WorkloadOptions workloads = new WorkloadOptions();

    @Mixin
    private RunOptions runs = new RunOptions();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Override
    public Integer call() {
        EngineKind engine = only("engine", runs.engines(EngineKind.THREADS));
        Workload chosen =
                only("workload", workloads.workloads(runs.conditions(engine), List.of(Tellers.HIGH_CONTENTION)));
        HistoryWorkload history = checkHistory ? new HistoryWorkload(chosen) : null;
        Workload workload = history != null ? history : chosen;
        Trial trial = new Trial(workload, runs.conditions(engine), 1);
        String name = VariantChoice.nameOf(variant);
        Pulse pulse = progress == null
                ? Pulse.NONE
                : new Pulse(
                        OptionValues.positive("-P", OptionValues.seconds("-P", progress)),
                        spec.commandLine().getErr()::println);
        output.check();

        spec.commandLine().getErr().println("Using " + Tuplock.whichJava());
        RunSpec run = new RunSpec(workload, variant, trial.conditions(), runs.seed());
        List<Result> results = List.of(trial.result(name, List.of(Runner.run(run, pulse))));
        output.write(
                new Results(
                        Results.FORMAT_VERSION,
                        command(),
                        Comparison.machineFor(results),
                        true,
                        Verdict.DEFAULT_TOLERANCE,
                        results,
                        List.of()),
                (written, page) -> {
                    ResultsText.write(written, page);
                    if (history != null) {
                        page.paragraph(history.verdict());
                    }
                },
                spec.commandLine().getOut());
        return ExitStatus.DONE;
    }

    private List<String> command() {
        List<String> command = new ArrayList<>(List.of("run", "--variant", variant));
        if (checkHistory) {
            command.add("--check-history");
        }
        List.of("workloads", "runs")
                .forEach(mixin -> command.addAll(
                        OptionValues.typed(Objects.requireNonNull(spec.mixins().get(mixin)))));
        return command;
    }

    private static <T> T only(String kind, List<T> given) {
        if (given.size() > 1) {
            throw new BadInputException("run takes one " + kind + "; compare takes several");
        }
        return given.get(0);
    }
}
