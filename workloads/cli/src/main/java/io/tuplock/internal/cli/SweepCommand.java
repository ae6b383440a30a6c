package io.tuplock.internal.cli;

import io.tuplock.internal.compare.Plan;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.labaccess.Lab;
import io.tuplock.internal.report.findings.Findings;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.sweep.Axis;
import io.tuplock.internal.sweep.Inputs;
import io.tuplock.internal.sweep.Shard;
import io.tuplock.internal.sweep.Sweep;
import io.tuplock.internal.sweep.SweepFolder;
import io.tuplock.internal.sweep.SweepPoint;
import io.tuplock.internal.sweep.SweepRun;
import io.tuplock.internal.text.Figures;
import io.tuplock.lab.Experiment;
import io.tuplock.lab.Options;
import io.tuplock.lab.Setup;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "sweep",
        description = "Compare the arms at every point of a grid. Run it again to resume.",
        modelTransformer = LabOptions.OfComparison.class,
        footer = {
            "",
            "Examples:",
            "  tuplock sweep --workload high-contention --vary cores=2,8,32 --vary clients=8,50 --out grid",
            "  tuplock sweep -f mine.sql --setup mine.setup.sql --vary define.hot_rows=1,10,100 --out mine",
            "  parallel tuplock sweep --vary cost.pin=0,50,100 --out grid --shard {}/3 ::: 1 2 3",
            "  tuplock report grid -o grid.html",
        })
@SuppressWarnings("NullAway.Init") // Picocli sets the spec and what is required.
final class SweepCommand implements Callable<Integer> {
    /** Whatever the JDK, since the points may run anywhere. */
    private static final int USUAL_ROUNDS = 10;

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--vary",
            required = true,
            paramLabel = "NAME=A,B",
            description =
                    "Any option below, and its values. Repeatable. For one whose value is KEY=VALUE, write NAME.KEY=A,B, and for a variant's parameter variant.KEY=A,B.")
    private List<String> varied;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "The folder that each point is saved in as it ends.")
    @Writes(inside = FileGuard.SWEEP_FILES)
    private Path out;

    @Option(
            names = "--shard",
            paramLabel = "I/N",
            description = "Run only share I of N, from 1. 'tuplock report' merges them.")
    private @Nullable String share;

    @Mixin
    private IdleOptions idle = new IdleOptions();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Override
    public Integer call() {
        Shard shard = share == null ? Shard.WHOLE : Shard.parse(share);
        if (shard.count() > 1 && output.isAskedFor()) {
            throw new BadInputException(
                    "a shard has only part of the results: when all have ended, use tuplock report");
        }
        Setup common = LabOptions.setup(spec);
        idle.refuseStrayWords(common);
        Experiment experiment = LabOptions.experiment(spec, common);
        List<Axis> axes = varied.stream()
                .map(Axis::parse)
                .map(axis -> resolve(axis, common))
                .toList();
        List<String> arguments = experiment.arguments();
        Sweep sweep =
                new Sweep(Sweep.FORMAT_VERSION, arguments, axes, Inputs.of(arguments, axes), shard.count()).checked();
        Map<SweepPoint, Plan> plans = new LinkedHashMap<>();
        sweep.points().stream()
                .filter(shard::holds)
                .forEach(point ->
                        plans.put(point, SweepRun.at(point, () -> Lab.plan(experiment.with(at(point, axes, common))))));
        SweepFolder folder = SweepFolder.create(out, sweep);
        output.check();
        return CtrlC.during(() -> run(folder, plans, shard));
    }

    /** Gives an axis its option's long name, so that {@code c} and {@code clients} are the same sweep. */
    private Axis resolve(Axis axis, Setup common) {
        io.tuplock.lab.Option<?> option = LabOptions.find(spec, axis.option())
                .orElseThrow(() -> new BadInputException("--vary " + axis.name() + ": choose from "
                        + Options.all().stream()
                                .filter(each -> spec.findOption(each.toString()) != null
                                        && !Lab.syntax(each).help().isEmpty())
                                .map(each -> each.name())
                                .collect(Collectors.joining(", "))));
        Axis resolved = axis.withOption(option.name());
        if (option == Options.POSTGRES) {
            throw new BadInputException("--vary postgres would save the connections: give each server an --arm");
        } else if (resolved.name().equals(option.name()) && common.has(option)) {
            throw new BadInputException(option + " is both given and varied");
        }
        return resolved;
    }

    /** What a point sets, beyond the options that all share. */
    private Setup at(SweepPoint point, List<Axis> axes, Setup common) {
        Setup own = Setup.none();
        for (Axis axis : axes) {
            own = own.withText(
                    LabOptions.find(spec, axis.option()).orElseThrow(),
                    axis.text(Objects.requireNonNull(point.values().get(axis.name()))));
        }
        Setup all = common.with(own);
        own = all.has(Options.ROUNDS) || all.has(Options.PRECISION) ? own : own.with(Options.ROUNDS, USUAL_ROUNDS);
        return own.with(Options.SEED, point.seed(all.get(Options.SEED).orElse(1L)));
    }

    private int run(SweepFolder folder, Map<SweepPoint, Plan> plans, Shard shard) {
        PrintWriter err = spec.commandLine().getErr();
        int all = plans.size();
        // Reading a saved point finds a damaged one now, and not after all the others have run.
        if (plans.keySet().removeIf(point -> folder.read(point).isPresent())) {
            err.println(
                    "Resuming: " + (all - plans.size()) + " of " + Figures.count(all, "point") + " found in " + out);
        }
        try (ProgressBar progress = new ProgressBar(err, "points")) {
            SweepRun.run(folder, plans, Runtime.getRuntime().availableProcessors(), progress);
        } catch (InterruptedException e) {
            err.println("\nInterrupted. The points that had ended are in " + out + "; the same command resumes.");
            return ExitStatus.INTERRUPTED;
        }
        if (shard.count() > 1) {
            err.println("Shard " + shard.label() + " has ended: " + Figures.count(all, "point") + " in " + out);
        } else {
            output.write(Findings.read(List.of(out), null), spec.commandLine().getOut());
        }
        boolean anyIncomparable = folder.sweep().points().stream()
                .filter(shard::holds)
                .flatMap(point -> folder.read(point).stream())
                .anyMatch(Results::hasIncomparable);
        return anyIncomparable ? ExitStatus.FAULT : ExitStatus.DONE;
    }
}
