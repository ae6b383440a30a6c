/**
 * Internal. Makes up schedules, and asks tuplock and a real PostgreSQL for the outcome of each.
 *
 * <p>A schedule has one legal outcome unless some step wakes several waiters, which then race. Nothing here guesses
 * which schedules those are. All are compared, and a difference is put down to a race only on proof: tuplock, run again
 * with its backends shuffled, must print exactly what PostgreSQL printed. The search for that proof can fail, and raise
 * a false alarm; it cannot excuse an output that tuplock is unable to give. Such an output is always shown. It is a
 * fault unless PostgreSQL, asked again, gives one of tuplock's: then the schedule has no one outcome to be held to.
 */
@NullMarked
package io.tuplock.internal.crosscheck;

import org.jspecify.annotations.NullMarked;
