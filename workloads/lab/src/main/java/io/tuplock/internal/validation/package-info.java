/**
 * Internal. How wrong the simulator is: the same updates on a real PostgreSQL, on the model of this machine, and on
 * threads.
 *
 * <p>The model is run twice. Once it has the costs as shipped. Once it has a {@link
 * io.tuplock.internal.validation.Fit} to two of PostgreSQL's one-client points, which takes out the speed of this
 * machine and leaves the question that matters: given what one client costs, does it predict what many do?
 */
@NullMarked
package io.tuplock.internal.validation;

import org.jspecify.annotations.NullMarked;
