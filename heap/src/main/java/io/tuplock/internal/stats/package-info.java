/**
 * Internal. Each backend's exact counters, and the hook through which a timeline watches them tick.
 *
 * <p>A shared counter would itself be a contended cache line, and would change what it counts. So each backend has its
 * own {@code Tally}, and totals are summed when somebody asks. {@code trace} draws its events from the same calls,
 * which is why a timeline and the counters cannot disagree.
 */
@NullMarked
package io.tuplock.internal.stats;

import org.jspecify.annotations.NullMarked;
