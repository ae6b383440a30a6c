/**
 * Internal. A runtime in which a search decides who runs next, and the searches.
 *
 * <p>A backend stops before each thing that another could notice: taking a latch, touching announced state, returning
 * from a sleep, sending a statement. What it does from one stop to the next is a {@link
 * io.tuplock.internal.explore.Transition}, and a schedule is the order of those. A release needs no stop of its own:
 * nobody can tell it from one made a little earlier. Timers fire only when nobody can run, in any order.
 *
 * <p>Nothing is ever undone. Each schedule runs on a new engine, from the start.
 *
 * <p>Most orders do not matter. Two transitions conflict only if they touch one object and the order could show: not
 * two reads, and not two changes that commute, such as pins. Schedules that differ only in the order of transitions
 * that do not conflict end alike, so {@link io.tuplock.internal.explore.TreeSearch} needs only one of each such class.
 * It finds the next class by reversing a race that the last run had.
 */
@NullMarked
package io.tuplock.internal.explore;

import org.jspecify.annotations.NullMarked;
