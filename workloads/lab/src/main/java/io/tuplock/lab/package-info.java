/**
 * Experiments: which of several arms is faster, by how much, and why.
 *
 * <p>An {@link io.tuplock.lab.Experiment} holds a {@link io.tuplock.lab.Setup} and its arms. The {@link
 * io.tuplock.lab.Options} are those of {@code tuplock compare}, which is a client of this package.
 */
@NullMarked
package io.tuplock.lab;

import org.jspecify.annotations.NullMarked;
