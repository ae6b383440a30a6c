package io.tuplock.internal.cli;

import io.tuplock.internal.study.HotRowStudy;
import io.tuplock.lab.Options;
import io.tuplock.lab.Setup;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "hot-row",
        description = "Rank variants on hot rows, over rows, clients, cores and commit latency.",
        modelTransformer = HotRowCommand.Ranked.class,
        footer = {
            "",
            "Here the default variants are master, fair-queue, adaptive-queue, wake-after-release, spin and",
            "early-release, and the default is 6 rounds. That takes under 3 minutes. Variants that you name are",
            "first tried for an effect on the table's size, unless you give --tables shared.",
            "",
            "Example:",
            "  tuplock study hot-row --variants master,fair-queue,cats"
        })
@SuppressWarnings("NullAway.Init") // Picocli sets the spec.
final class HotRowCommand implements Callable<Integer> {
    static final class Ranked extends LabOptions {
        @Override
        Stream<io.tuplock.lab.Option<?>> options() {
            return Stream.of(
                    Options.VARIANTS,
                    Options.ROUNDS,
                    Options.TIME,
                    Options.WARMUP,
                    Options.TABLES,
                    Options.COSTS,
                    Options.SEED);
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
        HotRowStudy study = new HotRowStudy();
        return CompareCommand.carryOut(study.plan(given, command), output, study, spec.commandLine());
    }
}
