/** Internal. The commands of {@code jmh/run} that give ratios. Each only makes a plan, which the lab carries out. */
@NullMarked
package io.tuplock.internal.jmh.commands;

import org.jspecify.annotations.NullMarked;
