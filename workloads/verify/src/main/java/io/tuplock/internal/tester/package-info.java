/**
 * Internal. Runs a spec as PostgreSQL's isolationtester does, and prints what it prints.
 *
 * <p>{@link io.tuplock.internal.tester.IsolationTester} sends each step, and then either reports its results or, if
 * its session is blocked on a lock, reports it as waiting and comes back to it after every later step. It talks to a
 * {@link io.tuplock.internal.tester.SpecDatabase}, which is tuplock in logical time or a real PostgreSQL.
 */
@NullMarked
package io.tuplock.internal.tester;

import org.jspecify.annotations.NullMarked;
