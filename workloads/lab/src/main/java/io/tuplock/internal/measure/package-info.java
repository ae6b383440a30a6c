/**
 * Internal. Makes one run of a workload.
 *
 * <p>A {@link io.tuplock.internal.measure.Target} is where that happens. The two that run tuplock's engine in a JVM
 * share the {@link io.tuplock.internal.measure.Runner}, which loads the tables, gives the clients a {@link
 * io.tuplock.internal.measure.VariantTurn}, and checks what they left.
 */
@NullMarked
package io.tuplock.internal.measure;

import org.jspecify.annotations.NullMarked;
