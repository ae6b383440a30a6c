/**
 * Internal. What the search runs, and the checks on one run.
 *
 * <p>A {@link io.tuplock.internal.scenario.Scenario} is a spec without permutations: a few sessions, each with its
 * steps. A user's steps are SQL. The built-in ones are {@link io.tuplock.internal.scenario.Action}s on one fixed table,
 * which run through the library, several times faster, and whose results say enough to check the history.
 *
 * <p>{@link io.tuplock.internal.scenario.Execution} builds an engine, runs one schedule on it, and stops at the first
 * {@link io.tuplock.internal.judge.Fault}.
 */
@NullMarked
package io.tuplock.internal.scenario;

import org.jspecify.annotations.NullMarked;
