package io.tuplock.internal.cli;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.options.OptionValues;
import io.tuplock.internal.validation.EffectsValidation;
import io.tuplock.internal.validation.Validation;
import io.tuplock.internal.validation.ValidationLoad;
import io.tuplock.lab.Options;
import io.tuplock.lab.Setup;
import java.time.Duration;
import java.util.ArrayList;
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
        name = "validate",
        description = "How far is the model from a real PostgreSQL?",
        modelTransformer = ValidateCommand.OfAServer.class,
        footer = {
            "",
            "With no server, it models what twelve changes did to a patched PostgreSQL, in about a minute.",
            "",
            "The server must run on this machine, which should be idle, and allow 51 more connections. The",
            "user must be able to create a database: the study makes its own, and drops it afterwards. It",
            "takes about 4 minutes.",
            "",
            "Example:",
            "  tuplock study validate --postgres 'host=localhost user=postgres'"
        })
@SuppressWarnings("NullAway.Init") // Picocli sets the spec and what is required.
final class ValidateCommand implements Callable<Integer> {
    private static final int MAX_ROUNDS = 1000;
    private static final int MAX_SECONDS = 600;
    private static final int USUAL_MODELLED_ROUNDS = 3;
    private static final List<ValidationLoad> ALL = List.of(ValidationLoad.values());

    @Spec
    private CommandSpec spec;

    static final class OfAServer extends LabOptions {
        @Override
        Stream<io.tuplock.lab.Option<?>> options() {
            return Stream.of(Options.POSTGRES, Options.PG_BIN, Options.COSTS);
        }
    }

    @Option(
            names = "--only",
            split = ",",
            paramLabel = "NAME",
            description = "Some of: autocommit, and the rows updated inside BEGIN and COMMIT: 100, 10, 1.")
    private List<String> only = ALL.stream().map(ValidationLoad::label).toList();

    @Option(
            names = {"-T", "--time"},
            paramLabel = "SECONDS",
            description = "Length of each run (default: 2).")
    private int seconds = 2;

    @Option(
            names = "--rounds",
            paramLabel = "N",
            description = "Runs at each point: a server's (default and least: 5), or else the model's (default: 3).")
    private @Nullable Integer rounds;

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Override
    public Integer call() {
        Setup server = LabOptions.setup(spec);
        if (!server.has(Options.POSTGRES) && !server.has(Options.PG_BIN)) {
            return besideRecordedEffects(server);
        }
        Validation validation = new Validation(
                server,
                only.stream()
                        .map(name -> OptionValues.oneOf("workload", name, ALL, ValidationLoad::label))
                        .toList(),
                Duration.ofSeconds(OptionValues.inRange("-T", seconds, 1, MAX_SECONDS)));
        int runs = rounds(Validation.FEWEST_ROUNDS);
        List<String> command = new ArrayList<>(List.of(
                "study", spec.name(), "--only", String.join(",", only), "-T", "" + seconds, "--rounds", "" + runs));
        command.addAll(server.arguments());
        output.check();
        return CompareCommand.runAndWrite(
                progress -> validation.run(runs, command, progress), output, validation.account(), spec.commandLine());
    }

    private int rounds(int least) {
        return rounds == null ? least : OptionValues.inRange("--rounds", rounds, least, MAX_ROUNDS);
    }

    private int besideRecordedEffects(Setup costs) {
        if (spec.commandLine().getParseResult().hasMatchedOption("--only")) {
            throw new BadInputException("--only is for a live server: add --postgres or --pg-bin");
        }
        int runs = rounds == null ? USUAL_MODELLED_ROUNDS : rounds(1);
        Duration length = Duration.ofSeconds(OptionValues.inRange("-T", seconds, 1, MAX_SECONDS));
        List<String> command =
                new ArrayList<>(List.of("study", spec.name(), "-T", "" + seconds, "--rounds", "" + runs));
        command.addAll(costs.arguments());
        EffectsValidation validation = new EffectsValidation();
        output.check();
        return CompareCommand.runAndWrite(
                progress -> validation.run(costs, length, runs, command, progress),
                output,
                validation,
                spec.commandLine());
    }
}
