package io.tuplock.internal.measure;

import io.tuplock.internal.workload.Workload;
import java.io.Serializable;

/**
 * All that decides one run.
 *
 * @param variant as the user gave it: a name, or a file
 */
public record RunSpec(Workload workload, String variant, Conditions conditions, long seed) implements Serializable {}
