package io.tuplock.internal.cli;

import io.tuplock.internal.io.AtomicFiles;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.options.OptionValues;
import io.tuplock.internal.plugin.VariantName;
import io.tuplock.internal.report.TracePage;
import io.tuplock.internal.spec.Permutations;
import io.tuplock.internal.spec.Spec;
import io.tuplock.internal.spec.SpecParser;
import io.tuplock.internal.spec.SpecSource;
import io.tuplock.internal.tester.RunEndedException;
import io.tuplock.internal.tester.SpecFiles;
import io.tuplock.internal.trace.Trace;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "trace",
        description = "Show one schedule step by step under two variants, side by side.",
        footer = {
            "",
            "Examples:",
            "  tuplock trace conformance/variant-counts/wait-commit.spec",
            "  tuplock trace my.spec --permutation 3 --variants combined,MyIdea.java --report trace.html",
        })
@SuppressWarnings("NullAway.Init") // Picocli sets the command and the file.
final class TraceCommand implements Callable<Integer> {
    @CommandLine.Spec
    private CommandSpec command;

    @Parameters(paramLabel = "FILE.spec", description = "An isolationtester spec.")
    private Path file;

    @Option(
            names = {"--variants", "--variant"},
            paramLabel = "A,B",
            hideParamSyntax = true,
            description = "Two names or .java files; one alone is set beside master (default: master,combined).")
    private List<String> variantLists = List.of("master", "combined");

    @Option(names = "--permutation", paramLabel = "N", description = "Which of the spec's permutations (default: 1).")
    private @Nullable Integer permutation;

    @Option(names = "--report", paramLabel = "FILE.html", description = "Also write the timeline as a web page.")
    @Writes
    private @Nullable Path report;

    @Mixin
    private SpecOptions options = new SpecOptions();

    @Override
    public Integer call() {
        List<String> variants = VariantName.split(variantLists);
        if (variants.isEmpty() || variants.size() > 2) {
            throw new BadInputException("trace compares two variants, not " + variants.size());
        }
        if (report != null) {
            AtomicFiles.checkWritable(report);
        }
        SpecSource source = SpecSource.read(file);
        Spec spec = SpecParser.parse(source);
        Trace trace;
        try {
            trace = Trace.of(
                    SpecFiles.name(file),
                    spec,
                    schedule(spec),
                    options.under(variants.size() == 1 ? "master" : variants.get(0)),
                    options.under(variants.get(variants.size() - 1)));
        } catch (RunEndedException e) {
            command.commandLine().getErr().println("tuplock: " + e.describe(source));
            return e.cause() == RunEndedException.Cause.DAMAGE ? ExitStatus.FAULT : ExitStatus.BAD_INPUT;
        }
        command.commandLine().getOut().print(trace.text());
        if (report != null) {
            AtomicFiles.write(report, TracePage.of(trace));
        }
        return ExitStatus.DONE;
    }

    private Spec.Permutation schedule(Spec spec) {
        long count = Permutations.count(spec);
        long number = OptionValues.inRange("--permutation", permutation == null ? 1 : permutation, 1, count);
        if (permutation == null && count > 1) {
            command.commandLine().getErr().println("Permutation 1 of " + count + "; --permutation chooses another.");
        }
        return Permutations.of(spec).skip(number - 1).findFirst().orElseThrow();
    }
}
