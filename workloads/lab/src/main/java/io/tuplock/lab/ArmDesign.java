package io.tuplock.lab;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.measure.VariantChoice;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An arm as the user gave it.
 *
 * @param variant null unless it came as a factory
 */
record ArmDesign(String name, Setup own, @Nullable VariantChoice variant) {
    ArmDesign {
        if (!isName(name)) {
            throw new BadInputException("an arm's name must be one line of 1 to 200 characters");
        }
        own.refuse(
                "is for a whole comparison, and not for the arm '" + name + "'",
                Options.BASELINE,
                Options.TOLERANCE,
                Options.ROUNDS,
                Options.PRECISION,
                Options.TABLES,
                Options.SEED,
                Options.WHAT_IF,
                Options.SENSITIVITY);
    }

    static ArmDesign ofVariant(String typed) {
        return new ArmDesign(VariantChoice.typed(typed).name(), Setup.of(Options.VARIANTS, typed), null);
    }

    /** Different files whose variants have one name are called as they were typed. */
    static List<ArmDesign> ofVariants(List<String> typed) {
        Map<String, ArmDesign> arms =
                typed.stream().distinct().collect(Collectors.toMap(text -> text, ArmDesign::ofVariant));
        List<String> names = arms.values().stream().map(ArmDesign::name).toList();
        return typed.stream()
                .map(text -> {
                    ArmDesign arm = Objects.requireNonNull(arms.get(text));
                    return Collections.frequency(names, arm.name) > 1 && isName(text)
                            ? new ArmDesign(text, arm.own, null)
                            : arm;
                })
                .toList();
    }

    private static boolean isName(String text) {
        return text.matches("[^\\p{Cntrl}]{1,200}") && !text.isBlank();
    }

    /** Its own options, as a command line would give them. */
    Setup typed() {
        return variant == null ? own : own.with(Options.VARIANTS, variant.name());
    }

    /** All its options. What it runs, where and for how long replaces what is common, and other lists add to it. */
    Setup over(Setup common) {
        Setup base = common;
        for (Option<?> option : List.of(Options.VARIANTS, Options.ENGINE, Options.WORKLOAD)) {
            base = own.has(option) ? base.without(option) : base;
        }
        for (List<Option<?>> alternatives :
                List.of(Workloads.NAMING_A_SCRIPT, List.<Option<?>>of(Options.TIME, Options.TRANSACTIONS))) {
            if (alternatives.stream().anyMatch(own::has)) {
                for (Option<?> option : alternatives) {
                    base = base.without(option);
                }
            }
        }
        if (base.has(Options.POSTGRES) && own.has(Options.PG_BIN) && !own.has(Options.POSTGRES)) {
            throw new BadInputException("the arm '" + name
                    + "' names a build, but --postgres would have it run on that server: leave one out");
        }
        return base.with(own);
    }
}
