/**
 * tuplock as a library: open a {@link io.tuplock.Database} with a variant, create a {@link io.tuplock.Table}, prepare
 * {@link io.tuplock.Statement}s, and run them in {@link io.tuplock.Session}s.
 *
 * <p>This package, {@code io.tuplock.model} and {@code io.tuplock.variant} are what tuplock offers, and what later
 * releases keep working. Everything under {@code io.tuplock.internal} may change.
 *
 * <p>The JVM needs {@code --add-exports java.base/jdk.internal.misc=ALL-UNNAMED}. In all three packages, null is not
 * allowed unless it is marked {@code Nullable}. A mistake in the program throws {@link IllegalArgumentException} or
 * {@link IllegalStateException}. To "raise" a SQLSTATE is to throw a {@link io.tuplock.model.TuplockException} with it.
 */
@NullMarked
package io.tuplock;

import org.jspecify.annotations.NullMarked;
