/**
 * Internal. Turns pgbench scripts into scenarios for the search.
 *
 * <p>A script draws its keys at random, and two draws seldom meet. What matters for a deadlock or a lost update is only
 * which keys are equal, so many draws are made without a database, and one case is kept for each way in which the
 * clients' keys coincide.
 */
@NullMarked
package io.tuplock.internal.scriptcases;

import org.jspecify.annotations.NullMarked;
