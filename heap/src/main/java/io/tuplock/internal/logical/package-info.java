/**
 * Internal. A deterministic runtime in which work takes no time, driven from outside like a debugger.
 *
 * <p>A spec's output must not depend on a cost profile, so specs do not run in the simulator's virtual time. Here a
 * backend runs until it sleeps, and the clock moves only when all of them sleep: straight to the next deadline. A
 * timeout of an hour therefore costs nothing, and a timeout never fires while its backend could still run.
 *
 * <p>Specs and stories run here, the engine's own tests among them, and so each of them checks the latch order.
 */
@NullMarked
package io.tuplock.internal.logical;

import org.jspecify.annotations.NullMarked;
