package io.tuplock.internal.jmh.commands;

import io.tuplock.internal.cli.Tuplock;
import io.tuplock.internal.results.Results;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point. The script hands everything but these commands to JMH itself. */
@Command(
        name = Results.JMH_PROGRAM,
        subcommands = {VariantsCompared.class, EncodersCompared.class, PeersCompared.class},
        scope = ScopeType.INHERIT,
        abbreviateSynopsis = true,
        sortOptions = false,
        usageHelpWidth = 100)
public final class JmhRun {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    @SuppressWarnings("UnusedVariable") // Picocli needs somewhere to put it.
    private boolean help;

    private JmhRun() {}

    public static void main(String[] args) {
        Tuplock.runAndExit(new JmhRun(), args);
    }
}
