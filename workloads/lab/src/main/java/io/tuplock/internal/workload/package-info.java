/**
 * Internal. What the runner needs of a workload, whatever the runtime.
 *
 * <p>A {@link io.tuplock.internal.workload.Workload} is a description. Each run loads it into a fresh engine, connects
 * its clients, asks each for one transaction after another, and has it check the tables at the end. Warm-up, run length,
 * think time, latency, counters and vacuum are the runner's business.
 */
@NullMarked
package io.tuplock.internal.workload;

import org.jspecify.annotations.NullMarked;
