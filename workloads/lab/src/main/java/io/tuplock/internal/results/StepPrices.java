package io.tuplock.internal.results;

import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.io.BadInputException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The prices that were given for variants' own steps, beside the steps that the arms charged. */
public final class StepPrices {
    private StepPrices() {}

    /** The steps that have a price of the user's, and that no arm charged. */
    public static List<String> neverCharged(List<Result> arms) {
        Set<String> charged = under(Run.PRICED, arms).collect(Collectors.toSet());
        return arms.stream()
                // Results of format 1 do not say what was charged.
                .filter(arm -> arm.runs().get(0).latencyHistogram() != null)
                .flatMap(
                        arm -> Stream.of(arm.settings().getOrDefault("cost", "").split(",", -1)))
                .map(cost -> cost.replaceFirst("=.*", ""))
                .filter(step -> step.startsWith(CostProfile.VARIANT_PREFIX) && !charged.contains(step))
                .distinct()
                .toList();
    }

    /** A price that nothing uses, beside a step that has none, is a slip that more rounds would not mend. */
    public static void refuseMisspelt(List<Result> arms) {
        List<String> unused = neverCharged(arms);
        List<String> unpriced = under(Run.UNPRICED, arms).toList();
        if (!unused.isEmpty() && !unpriced.isEmpty()) {
            throw new BadInputException(String.join(" and ", unused) + " has a price but is never charged, and "
                    + String.join(" and ", unpriced) + " is charged but has no price: is one misspelt?");
        }
    }

    private static Stream<String> under(String prefix, List<Result> arms) {
        return arms.stream().flatMap(arm -> arm.figuresUnder(prefix).stream()).distinct();
    }
}
