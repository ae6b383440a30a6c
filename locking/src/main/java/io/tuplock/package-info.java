/**
 * tuplock as a library: open a {@link io.tuplock.Database} with a variant, create a {@link io.tuplock.Table}, prepare
 * {@link io.tuplock.Statement}s, and run them in {@link io.tuplock.Session}s.
 *
 * <p>This package, {@code io.tuplock.model} and {@code io.tuplock.variant} are what tuplock offers, and what later
 * releases keep working. Everything under {@code io.tuplock.internal} may change.
 */
@NullMarked
package io.tuplock;

import org.jspecify.annotations.NullMarked;
