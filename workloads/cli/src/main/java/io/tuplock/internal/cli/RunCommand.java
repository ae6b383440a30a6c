package io.tuplock.internal.cli;

import io.tuplock.internal.labaccess.Lab;
import io.tuplock.internal.measure.Pulse;
import io.tuplock.internal.options.OptionValues;
import io.tuplock.internal.report.Account;
import io.tuplock.lab.Experiment;
import io.tuplock.lab.Options;
import io.tuplock.lab.Setup;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "run",
        description = "Run one variant on one workload once, on threads unless --engine says otherwise.",
        modelTransformer = RunCommand.OfOneRun.class,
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

    static final class OfOneRun extends LabOptions {
        @Override
        Stream<io.tuplock.lab.Option<?>> options() {
            List<Object> forComparing = List.of(
                    Options.BASELINE,
                    Options.TOLERANCE,
                    Options.ROUNDS,
                    Options.PRECISION,
                    Options.TABLES,
                    Options.WHAT_IF,
                    Options.SENSITIVITY);
            return Options.all().stream().filter(option -> !forComparing.contains(option));
        }
    }

    @Option(
            names = {"-P", "--progress"},
            paramLabel = "TIME",
            description = "Print a progress line this often, in seconds.")
    private @Nullable String progress;

    @Mixin
    private IdleOptions idle = new IdleOptions();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Override
    public Integer call() {
        Setup setup = LabOptions.setup(spec);
        idle.refuseStrayWords(setup);
        Pulse pulse = progress == null
                ? Pulse.NONE
                : new Pulse(
                        OptionValues.positive("-P", OptionValues.seconds("-P", progress)),
                        spec.commandLine().getErr()::println);
        return CompareCommand.carryOut(
                Lab.planOneRun(Experiment.of(setup), pulse), output, Account.NONE, spec.commandLine());
    }
}
