/**
 * Internal. What {@code verify} and {@code replay} do with the search: choose how far to take it, compare what it finds
 * with {@code master}, shrink a failure, and tell, save and export it.
 *
 * <p>{@link io.tuplock.internal.verify.Verifier} is the way in. Everything here is deterministic: scenarios are searched
 * side by side, but each by itself, and they are reported in order.
 */
@NullMarked
package io.tuplock.internal.verify;

import org.jspecify.annotations.NullMarked;
