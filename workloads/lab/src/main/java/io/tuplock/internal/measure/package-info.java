/**
 * Internal. One run: a workload, a variant and a seed in, a {@link io.tuplock.internal.results.Run} out.
 *
 * <p>The {@link io.tuplock.internal.measure.Runner} loads a fresh engine, starts a driver for each client, and checks the
 * tables when they have ended. A transaction belongs to the run if it began inside the measured window, and its counters
 * and its time go with it, so the counters are exact totals over the transactions reported. The same code serves both
 * runtimes; all that differs is behind a client's {@code Seat}.
 */
@NullMarked
package io.tuplock.internal.measure;

import org.jspecify.annotations.NullMarked;
