package io.tuplock.internal.cli;

import io.tuplock.internal.compare.Comparison;
import io.tuplock.internal.compare.Plan;
import io.tuplock.internal.compare.Progress;
import io.tuplock.internal.compare.Trial;
import io.tuplock.internal.measure.Length;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.text.Document;
import io.tuplock.internal.text.ResultsText;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "compare",
        description = "Say which variant is faster, by how much, and why.",
        footer = {
            "",
            "Examples:",
            "  tuplock compare                                   the published variants, on 32 modelled cores",
            "  tuplock compare --engine threads                  the same, measured on this machine",
            "  tuplock compare --cores 64 --precision 0.5%%       as many runs as that interval takes",
            "  tuplock compare --variant MyIdea.java --markdown  your own against master, for a reply",
            "  tuplock compare --variants master,master          how much is noise?",
            "  tuplock compare --workload high-contention --rows 10 --what-if pin=0",
        })
@SuppressWarnings("NullAway.Init") // Picocli sets the spec.
final class CompareCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private CompareOptions options = new CompareOptions();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Override
    public Integer call() {
        return compare(options.plan(), output, ResultsText::write, spec.commandLine());
    }

    static int compare(Plan plan, OutputOptions output, BiConsumer<Results, Document> text, CommandLine command) {
        output.check();
        warnOfLongVirtualTime(plan, command.getErr());
        return runAndWrite(progress -> Comparison.run(plan, progress), output, text, command);
    }

    /** Makes the runs under a progress bar, and writes what they found, or after Ctrl-C what they had found. */
    static int runAndWrite(
            Function<Progress, Results> runs,
            OutputOptions output,
            BiConsumer<Results, Document> text,
            CommandLine command) {
        return CtrlC.during(() -> {
            Results results;
            try (ProgressBar progress = new ProgressBar(command.getErr())) {
                results = runs.apply(progress);
            }
            output.write(results, text, command.getOut());
            return results.complete() ? ExitStatus.DONE : ExitStatus.INTERRUPTED;
        });
    }

    /** A pasted pgbench line asks for minutes, which take hours to model. */
    private static void warnOfLongVirtualTime(Plan plan, PrintWriter err) {
        if (plan.trials().stream()
                .map(Trial::conditions)
                .anyMatch(each -> each.engine() == EngineKind.SIM
                        && each.length() instanceof Length.Time time
                        && time.duration().toSeconds() > 1)) {
            err.println("-T is virtual time here, and each second of it can take many to model."
                    + " For a quick answer leave -T out; for real time add --engine threads.");
        }
    }
}
