package io.tuplock.internal.cli;

import io.tuplock.internal.compare.Effort;
import io.tuplock.internal.options.OptionValues;
import io.tuplock.internal.serverstudy.BatchSelect;
import io.tuplock.internal.serverstudy.BesidePublished;
import io.tuplock.internal.serverstudy.CopyBinary;
import io.tuplock.internal.serverstudy.PartitionLocks;
import io.tuplock.internal.serverstudy.Printtup;
import io.tuplock.internal.serverstudy.Study;
import io.tuplock.internal.serverstudy.StudyPlan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What the four studies of the server share. Each is a subclass, with its name and help. */
@SuppressWarnings("NullAway.Init") // Picocli sets the spec.
abstract class ServerStudyCommand implements Callable<Integer> {
    private static final int MAX_ROUNDS = 10_000;

    @Spec
    private CommandSpec spec;

    @Option(
            names = {"-T", "--time"},
            paramLabel = "TIME",
            description = "Length of each run, such as 5 (seconds) or 200ms (default: ${DEFAULT-VALUE}).")
    private String time;

    @Option(names = "--rounds", paramLabel = "N", description = "Runs of each variant (default: the study's own).")
    private @Nullable Integer rounds;

    private final Effort usual;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Decides the keys and the order of the runs (default: 1).")
    private long seed = 1;

    @Mixin
    private OutputOptions output = new OutputOptions();

    ServerStudyCommand(int rounds, String time) {
        this(Effort.of(rounds), time);
    }

    ServerStudyCommand(Effort usual, String time) {
        this.usual = usual;
        this.time = time;
    }

    abstract Study study();

    /** The study's own options, as words that give them again. */
    List<String> ownArguments() {
        return List.of();
    }

    @Override
    public Integer call() {
        Study study = study();
        Duration length = OptionValues.positive("-T", OptionValues.seconds("-T", time));
        Effort effort = rounds == null ? usual : Effort.of(OptionValues.inRange("--rounds", rounds, 1, MAX_ROUNDS));
        List<String> command = new ArrayList<>(List.of("study", spec.name(), "-T", time, "--seed", "" + seed));
        command.addAll(rounds == null ? List.of() : List.of("--rounds", "" + rounds));
        command.addAll(ownArguments());
        try (StudyPlan plan =
                new StudyPlan(study, length, seed, spec.commandLine().getErr()::println)) {
            return CompareCommand.carryOut(
                    plan.plan(effort, command), output, new BesidePublished(spec.name(), study), spec.commandLine());
        }
    }

    @Command(name = "printtup", description = "Write values into the send buffer, or into a temporary first?")
    static final class OfPrinttup extends ServerStudyCommand {
        OfPrinttup() {
            super(16, "50ms");
        }

        @Override
        Study study() {
            return new Printtup();
        }
    }

    @Command(name = "copy-binary", description = "Three ways to reserve a field's length in binary COPY.")
    static final class OfCopyBinary extends ServerStudyCommand {
        /** A run is about one COPY, so that the arms meet the same changes in the machine's speed. */
        OfCopyBinary() {
            super(Effort.within(2, 120).after(100), "5ms");
        }

        @Override
        Study study() {
            return new CopyBinary();
        }
    }

    @Command(name = "partition-locks", description = "Lock every partition, prune first, or plan each time?")
    static final class OfPartitionLocks extends ServerStudyCommand {
        OfPartitionLocks() {
            super(12, "100ms");
        }

        @Override
        Study study() {
            return new PartitionLocks();
        }
    }

    @Command(
            name = "batch-select",
            description = "Select-only: simple, prepared, or many selects in one call?",
            footer = {
                "",
                "The batch variant calls a server-side function that does --batch-size selects, so one round",
                "trip is shared by that many. All figures count selects, not calls. A call is never cut short,",
                "so a run can overrun -T by one batch for each client; the extra time is counted."
            })
    static final class OfBatchSelect extends ServerStudyCommand {
        private static final int MAX_BATCH = 100_000;

        @Option(names = "--batch-size", paramLabel = "N", description = "Selects in one call (default: 512).")
        private int batchSize = 512;

        OfBatchSelect() {
            super(8, "300ms");
        }

        @Override
        Study study() {
            return new BatchSelect(OptionValues.inRange("--batch-size", batchSize, 1, MAX_BATCH));
        }

        @Override
        List<String> ownArguments() {
            return List.of("--batch-size", "" + batchSize);
        }
    }
}
