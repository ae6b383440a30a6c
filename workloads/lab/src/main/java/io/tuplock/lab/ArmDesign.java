package io.tuplock.lab;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.measure.VariantChoice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An arm as the user gave it.
 *
 * @param variant null unless it came as a factory
 */
record ArmDesign(String name, Setup own, @Nullable VariantChoice variant) {
    ArmDesign {
        if (!name.matches("[^\\p{Cntrl}]{1,200}") || name.isBlank()) {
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

    /** All its options. What it runs, where and for how long replaces what is common, and other lists add to it. */
    Setup over(Setup common) {
        Setup base = common;
        for (Option<?> option : List.of(Options.VARIANTS, Options.ENGINE, Options.WORKLOAD)) {
            base = own.has(option) ? base.without(option) : base;
        }
        if (own.has(Options.TIME) || own.has(Options.TRANSACTIONS)) {
            base = base.without(Options.TIME).without(Options.TRANSACTIONS);
        }
        return base.with(own);
    }
}
