package io.tuplock.internal.cli;

import io.tuplock.internal.report.findings.Findings;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "report",
        description = "Merge saved results and sweeps into one page.",
        footer = {
            "",
            "Examples:",
            "  tuplock report grid -o grid.html                       a sweep, whole or not",
            "  tuplock report shard-1 shard-2 --markdown              its shards, as text for a reply",
            "  tuplock report results.json --baseline lock-in-update  any pair, from the saved runs",
        })
@SuppressWarnings("NullAway.Init") // Picocli sets the spec and what is required.
final class ReportCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE_OR_DIR",
            description = "What --json saved, a sweep's folder, or a folder of either.")
    private List<Path> inputs;

    @Option(names = "--baseline", paramLabel = "VARIANT", description = "Judge the others against this one.")
    private @Nullable String baseline;

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Override
    public Integer call() {
        output.check();
        Findings findings = Findings.read(inputs, baseline);
        findings.gaps().forEach(gap -> spec.commandLine().getErr().println("tuplock: warning: " + gap));
        output.write(findings, spec.commandLine().getOut());
        return ExitStatus.DONE;
    }
}
