/**
 * Internal. Everything in the engine that waits, tells time, draws a random number or costs something.
 *
 * <p>The engine is written once and run three ways: on real threads, in virtual time, and under a search over
 * schedules. That works only if a runtime sees every point at which one backend can affect another. So shared state is
 * either guarded by a {@link io.tuplock.internal.runtime.Latch} or announced through a {@link
 * io.tuplock.internal.runtime.SharedState} just before it is touched, and a backend sleeps only in {@link
 * io.tuplock.internal.runtime.Proc#park}.
 */
@NullMarked
package io.tuplock.internal.runtime;

import org.jspecify.annotations.NullMarked;
