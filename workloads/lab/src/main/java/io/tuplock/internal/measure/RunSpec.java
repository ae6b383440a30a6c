package io.tuplock.internal.measure;

import io.tuplock.internal.workload.Workload;
import java.io.Serializable;

/** All that decides one run on a target. */
public record RunSpec(Workload workload, VariantChoice variant, Conditions conditions, long seed)
        implements Serializable {
    public RunSpec withSeed(long other) {
        return new RunSpec(workload, variant, conditions, other);
    }

    public RunSpec withConditions(Conditions others) {
        return new RunSpec(workload, variant, others, seed);
    }
}
