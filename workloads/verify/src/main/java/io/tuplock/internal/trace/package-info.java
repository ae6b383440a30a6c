/**
 * Internal. Shows one schedule under two variants, event by event.
 *
 * <p>Each variant runs the schedule in logical time while a recorder notes every counted call, page lock and wait, and
 * every tuple header that changed in between. The two lists are then aligned as a diff aligns two files, so that what
 * one variant saves stands beside a gap.
 */
@NullMarked
package io.tuplock.internal.trace;

import org.jspecify.annotations.NullMarked;
