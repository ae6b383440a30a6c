package io.tuplock.internal.compare;

import io.tuplock.internal.measure.RunSpec;
import io.tuplock.internal.measure.VariantChoice;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Run;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;

/** One variant in one trial, and its runs so far. */
final class Arm {
    private final Trial trial;
    private final String variant;
    private final String name;
    private final long firstSeed;
    private final List<Run> runs = new ArrayList<>();

    private Arm(Trial trial, String variant, int repeat, String purpose, long seed) {
        this.trial = trial;
        this.variant = variant;
        name = VariantChoice.nameOf(variant);
        // By name, so that an arm's runs do not depend on which others stand beside it.
        long identity = String.join("\n", name, String.valueOf(repeat), purpose).hashCode();
        firstSeed = new SplittableRandom(new SplittableRandom(seed).nextLong() + identity).nextLong() >>> 16;
    }

    /** An arm for each of the plan's variants. No two share a seed, nor do arms made for another purpose. */
    static List<Arm> allOf(Plan plan, Trial trial, String purpose) {
        List<Arm> arms = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (String variant : plan.variants()) {
            Arm arm = new Arm(
                    trial, variant, Collections.frequency(names, VariantChoice.nameOf(variant)), purpose, plan.seed());
            arms.add(arm);
            names.add(arm.name);
        }
        return arms;
    }

    /** Seeds have 48 bits, which every JSON reader keeps exactly. */
    RunSpec spec(int round) {
        return new RunSpec(trial.workload(), variant, trial.conditions(), firstSeed + round);
    }

    Trial trial() {
        return trial;
    }

    List<Run> runs() {
        return runs;
    }

    Result result() {
        return trial.result(name, runs);
    }
}
