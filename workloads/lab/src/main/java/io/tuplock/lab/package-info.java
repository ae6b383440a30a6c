/**
 * Tests and experiments on tuplock's engine, from Java.
 *
 * <ul>
 *   <li>A {@link io.tuplock.lab.Story} steps named sessions through their waits, in one order.
 *   <li>{@link io.tuplock.lab.Interleavings} runs a test in every order.
 *   <li>A {@link io.tuplock.lab.Search} looks for a fault of a variant, as {@code tuplock verify} does.
 *   <li>An {@link io.tuplock.lab.Experiment} tells which of several arms is faster, as {@code tuplock compare} does.
 *   <li>A {@link io.tuplock.lab.SqlEngine} runs SQL on real threads.
 * </ul>
 */
@NullMarked
package io.tuplock.lab;

import org.jspecify.annotations.NullMarked;
