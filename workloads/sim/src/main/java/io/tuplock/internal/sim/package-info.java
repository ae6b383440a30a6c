/**
 * Internal. The runtime in which time is virtual, and the cores are a model.
 *
 * <p>The engine's own code runs here, one backend at a time. It takes no virtual time by itself: as it goes, it writes
 * a {@link io.tuplock.internal.sim.Backlog} of what it did, such as "work 228 ns, release this latch, wake that
 * backend". The {@link io.tuplock.internal.sim.Machine} plays all the scripts together, earliest action first, and
 * that is where backends queue, sleep and wait for a core.
 *
 * <p>A backend's code has to stop only where it could see what others have done, as when it takes a latch. There it
 * catches up: the machine plays on until some script runs out, and that backend's code goes on. So a release, a failed
 * retry or a whole round trip to the client costs no switch of coroutines.
 *
 * <p>Read {@link io.tuplock.internal.sim.SimRuntime}, {@link io.tuplock.internal.sim.SimProc}, {@link
 * io.tuplock.internal.sim.BackendTask} and then the machine.
 */
@NullMarked
package io.tuplock.internal.sim;

import org.jspecify.annotations.NullMarked;
