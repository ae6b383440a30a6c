package io.tuplock.internal.compare;

import io.tuplock.internal.measure.Conditions;
import io.tuplock.internal.measure.Pulse;
import io.tuplock.internal.measure.RunSpec;
import io.tuplock.internal.measure.Target;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.results.Subject;
import io.tuplock.internal.workload.Workload;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * A workload under a variant, on a target.
 *
 * @param spec that of the first round. Later ones count on from its seed
 */
public record WorkloadArm(String name, Target target, RunSpec spec, Pulse pulse) implements Arm {
    /** A seed of 48 bits, which every JSON reader keeps exactly, and which is as good as unrelated for other words. */
    public static long seedFor(long seed, Object... words) {
        long mixed = seed;
        for (char letter : Arrays.toString(words).toCharArray()) {
            mixed = new SplittableRandom(mixed).nextLong() + letter;
        }
        return new SplittableRandom(mixed).nextLong() >>> 16;
    }

    /** The same arm with a workload that no option can name. */
    public WorkloadArm with(String otherName, Workload workload) {
        return new WorkloadArm(
                otherName, target, new RunSpec(workload, spec.variant(), spec.conditions(), spec.seed()), pulse);
    }

    /** The same arm, with one of so many parts of its length. */
    public WorkloadArm shortenedTo(int parts) {
        Conditions whole = spec.conditions();
        return new WorkloadArm(
                name,
                target,
                spec.withConditions(whole.lasting(whole.warmUp(), whole.length().part(parts))),
                pulse);
    }

    RunSpec spec(int round) {
        return spec.withSeed(spec.seed() + round);
    }

    /** The same arm with some of it changed, on seeds of its own. */
    WorkloadArm changed(Target other, Conditions conditions, String purpose) {
        return new WorkloadArm(
                name, other, spec.withConditions(conditions).withSeed(seedFor(spec.seed(), purpose)), pulse);
    }

    @Override
    public EngineKind engine() {
        return target.kind();
    }

    @Override
    public Run run(int round) throws InterruptedException {
        return target.run(spec(round), pulse);
    }

    @Override
    public Subject subject() {
        Workload workload = spec.workload();
        Map<String, String> settings = new LinkedHashMap<>(target.settings());
        settings.putAll(spec.conditions().settings());
        settings.putAll(workload.settings());
        List<String> setUp = new ArrayList<>(workload.description().lines().toList());
        setUp.addAll(spec.conditions().describe(target));
        return new Subject(
                engine(),
                workload.name(),
                name,
                spec.variant().name(),
                spec.conditions().clients(),
                settings,
                setUp);
    }

    /** A measurement needs the machine to itself, and all the tables must stay within the memory allowed for one. */
    @Override
    public int fitting(int runs) {
        long fit = spec.conditions().limits().maxMemoryBytes()
                / Math.max(1, spec.workload().tableBytes());
        return engine().isModelled() ? (int) Math.max(1, Math.min(runs, fit)) : 1;
    }

    @Override
    public void close() {
        target.close();
    }
}
