package io.tuplock.internal.cli;

import io.tuplock.internal.compare.Plan.CostChange;
import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.results.Experiment.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that model a comparison again under other costs. */
final class ExperimentOptions {
    private static final String ALL = "all";

    @Option(
            names = "--what-if",
            split = ",",
            paramLabel = "STEP=NS",
            hideParamSyntax = true,
            description = "What each variant would gain if a step cost this, such as pin=0. Repeatable.")
    private List<String> whatIfs = new ArrayList<>();

    @Option(
            names = "--sensitivity",
            split = ",",
            arity = "0..1",
            fallbackValue = ALL,
            paramLabel = "STEP",
            description = "Halve and double every cost, or these, and say whether the verdict survives.")
    private List<String> scaled = new ArrayList<>();

    /** The changes to make to {@code costs}, which is null if nothing is modelled. */
    List<CostChange> costChanges(@Nullable CostProfile costs) {
        List<CostChange> changes = new ArrayList<>();
        if (costs == null) {
            if (!whatIfs.isEmpty() || !scaled.isEmpty()) {
                throw new BadInputException(
                        "--what-if and --sensitivity change modelled costs: they need --engine sim");
            }
            return changes;
        }
        for (String whatIf : whatIfs) {
            CostProfile changed = OptionValues.parse("--what-if", whatIf, costs::withOverride);
            String step = normal(whatIf.substring(0, whatIf.indexOf('=')));
            changes.add(new CostChange(Kind.WHAT_IF, step, changed.nanos(step)));
        }
        List<String> steps = scaled.stream()
                .map(ExperimentOptions::normal)
                .flatMap(step -> step.equals(ALL) ? costs.asMap().keySet().stream() : Stream.of(step))
                .distinct()
                .toList();
        for (String step : steps) {
            double nanos = OptionValues.parse("--sensitivity", step, costs::nanos);
            changes.add(new CostChange(Kind.HALVED, step, nanos / 2));
            changes.add(new CostChange(Kind.DOUBLED, step, nanos * 2));
        }
        return changes;
    }

    private static String normal(String step) {
        return step.strip().toLowerCase(Locale.ROOT);
    }
}
