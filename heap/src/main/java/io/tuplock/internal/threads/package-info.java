/**
 * Internal. The runtime in which backends are real threads, the operating system schedules, and time is real.
 *
 * <p>It is the only part of the engine that may use the JDK's clock, parking and threads. The schedule search replaces
 * it, and so cannot check it: the jcstress tests do.
 */
@NullMarked
package io.tuplock.internal.threads;

import org.jspecify.annotations.NullMarked;
