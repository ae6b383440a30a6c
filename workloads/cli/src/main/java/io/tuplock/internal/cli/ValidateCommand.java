package io.tuplock.internal.cli;

import io.tuplock.internal.io.AtomicFiles;
import io.tuplock.internal.results.ResultsJson;
import io.tuplock.internal.text.Document;
import io.tuplock.internal.validation.Accuracy;
import io.tuplock.internal.validation.AccuracyText;
import io.tuplock.internal.validation.Validation;
import io.tuplock.internal.validation.ValidationLoad;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "validate",
        description = "How far is the model from a real PostgreSQL on this machine?",
        footer = {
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
    private static final List<ValidationLoad> ALL = List.of(ValidationLoad.values());

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--postgres",
            required = true,
            paramLabel = "CONNECTION",
            description = "A connection string or URI, as psql takes it. Required.")
    private String connection;

    @Option(names = "--pg-bin", paramLabel = "DIR", description = "The folder of psql and pgbench (default: the PATH).")
    private @Nullable Path programs;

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
            description = "PostgreSQL's runs at each point (default and least: 5).")
    private int rounds = Validation.FEWEST_ROUNDS;

    @Option(
            names = "--json",
            paramLabel = "FILE",
            description = "Save every figure; - prints them in place of the tables.")
    @Writes
    private @Nullable String json;

    @Option(names = "--markdown", description = "Print the tables as Markdown.")
    private boolean markdown;

    @Override
    public Integer call() {
        Validation.Plan plan = new Validation.Plan(
                connection,
                programs,
                only.stream()
                        .map(name -> OptionValues.oneOf("workload", name, ALL, ValidationLoad::label))
                        .toList(),
                OptionValues.inRange("--rounds", rounds, Validation.FEWEST_ROUNDS, MAX_ROUNDS),
                OptionValues.inRange("-T", seconds, 1, MAX_SECONDS));
        boolean printsJson = "-".equals(json);
        Path file = json == null || printsJson ? null : Path.of(json);
        if (file != null) {
            AtomicFiles.checkWritable(file);
        }
        return CtrlC.during(() -> {
            Accuracy accuracy;
            try (ProgressBar progress = new ProgressBar(spec.commandLine().getErr())) {
                accuracy = Validation.run(plan, progress);
            } catch (InterruptedException e) {
                return ExitStatus.INTERRUPTED;
            }
            Document page = markdown ? Document.markdown() : Document.plain();
            AccuracyText.write(accuracy, page);
            PrintWriter out = spec.commandLine().getOut();
            out.print(printsJson ? ResultsJson.format(accuracy) : page.toString());
            out.flush();
            if (file != null) {
                AtomicFiles.write(file, ResultsJson.format(accuracy));
            }
            return ExitStatus.DONE;
        });
    }
}
