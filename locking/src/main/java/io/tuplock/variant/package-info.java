/**
 * The strategies that the update path can run with.
 *
 * <p>A {@link io.tuplock.variant.Variant} decides which steps are taken, and in what order, when an UPDATE or DELETE
 * finds its row already updated. The steps themselves are the engine's, so every variant counts and pays for them
 * alike, and one is faster than another only by taking fewer. Its {@link io.tuplock.variant.Policies} decide the rest: waiting, granting,
 * waking, pruning, placement and commit. Users implement {@code Variant} and the policies; the engine implements the
 * interfaces that it passes to them, and later releases may add methods to them.
 */
@NullMarked
package io.tuplock.variant;

import org.jspecify.annotations.NullMarked;
