/**
 * Internal. Measures the {@code native} cost profile: what tuplock's own engine, and this machine, spend on each step.
 *
 * <p>A step takes tens of nanoseconds and never comes alone, so it cannot be timed by itself. Instead a ladder of
 * small jobs is timed, each of which brings a few steps that those before it lack. The simulator runs the same job, and
 * the new steps get the prices at which it takes as long there as it really did.
 */
@NullMarked
package io.tuplock.internal.calibration;

import org.jspecify.annotations.NullMarked;
