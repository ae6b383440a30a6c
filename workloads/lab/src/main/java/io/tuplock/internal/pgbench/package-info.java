/**
 * Internal. Users' pgbench scripts as a workload.
 *
 * <p>A {@link io.tuplock.internal.pgbench.ScriptWorkload} holds the texts and the options. Each run makes the tables from
 * them, and gives every client a session and an interpreter, which does what pgbench's client does: pick a script by
 * weight, run its commands, and begin again with the same random numbers after a deadlock or a serialization failure.
 * Any other error ends the run, with the place in the script.
 */
@NullMarked
package io.tuplock.internal.pgbench;

import org.jspecify.annotations.NullMarked;
