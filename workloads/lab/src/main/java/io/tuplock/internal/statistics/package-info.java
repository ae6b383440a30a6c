/**
 * Internal. From the figures of independent runs to an interval and a verdict.
 *
 * <p>The unit is always a whole run, with its own seed and its own table. Slices of one run share its luck (how far the
 * table grew, what the JIT compiled), so an interval made of them would be too narrow. Nothing here knows what the
 * figures measure.
 */
@NullMarked
package io.tuplock.internal.statistics;

import org.jspecify.annotations.NullMarked;
