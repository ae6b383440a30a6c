/**
 * Internal. From a {@link io.tuplock.internal.compare.Plan} to its results: which runs to make, in what order, and how
 * many.
 *
 * <p>An arm is one variant under one set of conditions, and a round is one run of every arm. Modelled runs go side by
 * side on this machine's cores, since wall time means nothing to them. Measured runs go one at a time, each in a fresh
 * JVM, shuffled within their round, so that a machine that warms up or gets busy favours no arm. The number of rounds
 * is fixed before any difference is looked at.
 */
@NullMarked
package io.tuplock.internal.compare;

import org.jspecify.annotations.NullMarked;
