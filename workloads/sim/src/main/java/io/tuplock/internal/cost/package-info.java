/**
 * Internal. What each step costs in virtual time, and the files in which users keep such costs.
 *
 * <p>A profile prices the engine's {@linkplain io.tuplock.internal.runtime.Step steps}, the {@linkplain
 * io.tuplock.internal.cost.MachineCost machine's own}, and any that a variant names. No price includes another, so one
 * can be changed, or made free, without touching the rest.
 */
@NullMarked
package io.tuplock.internal.cost;

import org.jspecify.annotations.NullMarked;
