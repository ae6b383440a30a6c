/**
 * The values that the library and variants share: rows, lock modes, counters and errors.
 *
 * <p>{@link io.tuplock.model.Counter} and {@link io.tuplock.model.Isolation} may gain constants. The other enums are
 * complete, so a switch over one needs no default.
 */
@NullMarked
package io.tuplock.model;

import org.jspecify.annotations.NullMarked;
