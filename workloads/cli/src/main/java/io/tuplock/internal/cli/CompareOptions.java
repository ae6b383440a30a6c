package io.tuplock.internal.cli;

import io.tuplock.internal.compare.Plan;
import io.tuplock.internal.compare.Trial;
import io.tuplock.internal.measure.Conditions;
import io.tuplock.internal.measure.VariantChoice;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.statistics.Verdict;
import io.tuplock.internal.teller.Tellers;
import io.tuplock.internal.text.Published;
import io.tuplock.internal.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Everything that decides a comparison's results, for each command that makes one. */
@SuppressWarnings("NullAway.Init") // Picocli sets the spec.
final class CompareOptions {
    private static final int MAX_VARIANTS = 16;

    @Spec
    private CommandSpec spec;

    @Option(
            names = {"--variants", "--variant"},
            split = ",",
            paramLabel = "A,B",
            hideParamSyntax = true,
            description =
                    "Names or .java files (default: master,no-refetch,lock-in-update,combined). One alone is set against master.")
    private @Nullable List<String> variants;

    @Option(
            names = "--baseline",
            paramLabel = "VARIANT",
            description = "The one to compare the others with (default: the first).")
    private @Nullable String baseline;

    @Option(
            names = "--tolerance",
            paramLabel = "PERCENT",
            description = "Changes within this are 'same' (default: 0.7%%).")
    private String tolerance = String.valueOf(Verdict.DEFAULT_TOLERANCE);

    @SuppressWarnings("UnusedVariable") // A pasted pgbench line may have it, and progress is shown anyway.
    @Option(
            names = {"-P", "--progress"},
            hidden = true)
    private @Nullable String progress;

    @Mixin
    private RoundsOptions rounds = new RoundsOptions();

    @Mixin
    private WorkloadOptions workloads = new WorkloadOptions();

    @Mixin
    private RunOptions runs = new RunOptions();

    @Mixin
    private ExperimentOptions experiments = new ExperimentOptions();

    /** Reads these options alone. Of an option that is given twice, the last counts, but lists add up. */
    static CompareOptions parse(List<String> arguments) {
        CompareOptions options = new CompareOptions();
        Tuplock.configure(new CommandLine(options)).parseArgs(arguments.toArray(String[]::new));
        return options;
    }

    /** These options as the user gave them, under their long names. */
    List<String> arguments() {
        return OptionValues.typed(spec);
    }

    /** A plan whose size does not depend on the JDK, as the points of a sweep need, which may run anywhere. */
    Plan planForEveryJava() {
        return plan(false);
    }

    /** Checks every option, so that nothing is refused once the runs have begun. */
    Plan plan() {
        return plan(!rounds.isGiven() && !runs.hasLength());
    }

    private Plan plan(boolean usualSize) {
        List<EngineKind> engines = runs.engines(EngineKind.SIM);
        List<String> arms = arms();
        List<String> command = new ArrayList<>(List.of("compare"));
        command.addAll(arguments());
        List<Trial> trials = new ArrayList<>();
        double precision = 0;
        for (EngineKind engine : engines) {
            Conditions conditions = runs.conditions(engine);
            RoundsOptions.Size size = usualSize ? RoundsOptions.usual(conditions, arms.size()) : rounds.asked(engine);
            precision = Math.max(precision, size.precisionPercent());
            for (Workload workload : workloads.workloads(conditions, Tellers.PRESETS)) {
                trials.add(new Trial(workload, conditions, size.rounds()));
            }
            if (usualSize && engines.size() == 1) {
                command.addAll(size.arguments());
            }
        }
        return new Plan(
                command,
                trials,
                arms,
                baseline == null ? 0 : indexOf(baseline, arms),
                runs.seed(),
                OptionValues.percent("--tolerance", tolerance),
                precision,
                experiments.costChanges(engines.contains(EngineKind.SIM) ? runs.costs() : null));
    }

    private List<String> arms() {
        List<String> arms = new ArrayList<>(Objects.requireNonNullElse(variants, Published.VARIANTS));
        OptionValues.inRange("the number of --variants", arms.size(), 1, MAX_VARIANTS);
        if (baseline != null && indexOf(baseline, arms) < 0) {
            arms.add(0, baseline);
        }
        String master = Published.VARIANTS.get(0);
        if (indexOf(master, arms) < 0 && arms.size() == 1) {
            arms.add(0, master);
        }
        arms.forEach(VariantChoice::nameOf);
        return arms;
    }

    /** A variant from a file may be called by its name. */
    private static int indexOf(String variant, List<String> arms) {
        return IntStream.range(0, arms.size())
                .filter(i -> arms.get(i).equals(variant)
                        || VariantChoice.nameOf(arms.get(i)).equalsIgnoreCase(variant.strip()))
                .findFirst()
                .orElse(-1);
    }
}
