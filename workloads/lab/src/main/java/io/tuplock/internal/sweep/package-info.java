/**
 * Internal. A comparison at every point of a grid, kept in a folder.
 *
 * <p>A {@link io.tuplock.internal.sweep.Sweep} is only words: the arguments that all points share, and the values to vary.
 * Each point is a comparison of its own, whose result does not depend on when, where or beside what it ran, and which is
 * saved whole or not at all. That is all that resuming and sharding need: the files present are the state.
 */
@NullMarked
package io.tuplock.internal.sweep;

import org.jspecify.annotations.NullMarked;
