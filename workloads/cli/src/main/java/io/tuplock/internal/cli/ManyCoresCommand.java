package io.tuplock.internal.cli;

import io.tuplock.internal.validation.ManyCores;
import io.tuplock.lab.Options;
import io.tuplock.lab.Setup;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "many-cores",
        description = "How far is the model from sysbench on 48 cores?",
        modelTransformer = ManyCoresCommand.Lengths.class,
        footer = {"", "By default it makes 3 runs of 150 ms at each point, in about a minute."})
@SuppressWarnings("NullAway.Init") // Picocli sets the spec.
final class ManyCoresCommand implements Callable<Integer> {
    private static final Duration USUAL_LENGTH = Duration.ofMillis(150);
    private static final int USUAL_ROUNDS = 3;

    static final class Lengths extends LabOptions {
        @Override
        Stream<io.tuplock.lab.Option<?>> options() {
            return Stream.of(Options.TIME, Options.ROUNDS);
        }
    }

    @Spec
    private CommandSpec spec;

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Override
    public Integer call() {
        Setup given = LabOptions.setup(spec);
        List<String> command = new ArrayList<>(List.of("study", spec.name()));
        command.addAll(given.arguments());
        ManyCores study = new ManyCores(
                given.get(Options.TIME).orElse(USUAL_LENGTH),
                given.get(Options.ROUNDS).orElse(USUAL_ROUNDS));
        output.check();
        return CompareCommand.runAndWrite(progress -> study.run(command, progress), output, study, spec.commandLine());
    }
}
