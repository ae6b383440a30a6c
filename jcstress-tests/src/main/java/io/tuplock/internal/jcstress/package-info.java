/**
 * Internal. Races on real threads, below the grain at which the schedule search switches: memory order, atomics, and
 * sleeping and waking. Each test has two actors, and lists its legal outcomes with their reasons. Any other is a fault.
 */
@NullMarked
package io.tuplock.internal.jcstress;

import org.jspecify.annotations.NullMarked;
