package io.tuplock.lab;

import io.tuplock.internal.compare.Plan;
import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.options.OptionValues;
import io.tuplock.internal.results.CostCase;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The other costs under which a comparison is modelled again. */
final class CostChanges {
    private CostChanges() {}

    static List<Plan.CostChange> of(Setup setup, boolean isModelled) {
        if (!setup.has(Options.WHAT_IF) && !setup.has(Options.SENSITIVITY)) {
            return List.of();
        } else if (!isModelled) {
            throw new BadInputException("--what-if and --sensitivity change modelled costs: they need --engine sim");
        }
        CostProfile costs = Targets.costs(setup);
        List<Plan.CostChange> changes = new ArrayList<>();
        for (String whatIf : setup.all(Options.WHAT_IF)) {
            String step = normal(whatIf.substring(0, whatIf.indexOf('=')));
            changes.add(new Plan.CostChange(
                    CostCase.Kind.WHAT_IF, step, costs.withOverride(whatIf).nanos(step)));
        }
        List<String> steps = setup.all(Options.SENSITIVITY).stream()
                .map(CostChanges::normal)
                .flatMap(step -> step.equals("all") ? costs.asMap().keySet().stream() : Stream.of(step))
                .distinct()
                .toList();
        for (String step : steps) {
            double nanos = OptionValues.parse("--sensitivity", step, costs::nanos);
            changes.add(new Plan.CostChange(CostCase.Kind.HALVED, step, nanos / 2));
            changes.add(new Plan.CostChange(CostCase.Kind.DOUBLED, step, nanos * 2));
        }
        return changes;
    }

    private static String normal(String step) {
        return step.strip().toLowerCase(Locale.ROOT);
    }
}
