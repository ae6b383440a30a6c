package io.tuplock.internal.cli;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.study.LockInUpdateStudy;
import io.tuplock.lab.Options;
import io.tuplock.lab.Setup;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "lock-in-update",
        description = "Rerun the 2023 experiment on several modelled core counts, beside what was published.",
        modelTransformer = LockInUpdateCommand.AsPublished.class,
        footer = {
            "",
            "As published, there are 5 client threads, unless -j says otherwise.",
            "",
            "Example:",
            "  tuplock study lock-in-update --cores 8,64 --precision 0.3%% --markdown"
        })
@SuppressWarnings("NullAway.Init") // Picocli sets the spec.
final class LockInUpdateCommand implements Callable<Integer> {
    /** With 50 clients and 5 client threads, any machine beyond 55 cores behaves as 64 does. */
    private static final List<Integer> USUAL_CORES = List.of(2, 4, 8, 16, 32, 64);

    /** The options that leave the experiment as it was published, but for -j, whose default here is the published 5. */
    static final class AsPublished extends LabOptions {
        @Override
        Stream<io.tuplock.lab.Option<?>> options() {
            return Stream.of(
                    Options.WORKLOAD,
                    Options.ROUNDS,
                    Options.PRECISION,
                    Options.TIME,
                    Options.TRANSACTIONS,
                    Options.WARMUP,
                    Options.JOBS,
                    Options.COSTS,
                    Options.SEED);
        }
    }

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--cores",
            split = ",",
            paramLabel = "N,N",
            hideParamSyntax = true,
            description = "Core counts (default: 2,4,8,16,32,64).")
    private @Nullable List<Integer> cores;

    @Option(
            names = "--search",
            description =
                    "Also try other client threads, table ages and forms of transaction. This is the default without"
                            + " --cores, --workload, -j and --warmup.")
    private boolean search;

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Override
    public Integer call() {
        List<Integer> counts = (cores == null || cores.isEmpty() ? USUAL_CORES : cores)
                .stream().distinct().toList();
        Setup given = LabOptions.setup(spec);
        if (search && given.has(Options.WORKLOAD)) {
            throw new BadInputException("--search is on high-contention alone, so leave out --workload");
        }
        List<String> command = new ArrayList<>(List.of(
                "study",
                spec.name(),
                "--cores",
                counts.stream().map(String::valueOf).collect(Collectors.joining(","))));
        command.addAll(given.arguments());
        boolean searches = search
                || (cores == null
                        && Stream.of(Options.WORKLOAD, Options.JOBS, Options.WARMUP)
                                .noneMatch(given::has));
        command.addAll(searches ? List.of("--search") : List.of());
        return CompareCommand.carryOut(
                LockInUpdateStudy.plan(given, counts, searches, command),
                output,
                LockInUpdateStudy::write,
                spec.commandLine());
    }
}
