/**
 * Internal. The teller workload as the benchmarks see it. A {@code Bank} is any store that can add to a balance and
 * commit, so that tuplock and its peers run the same loop, and are checked against the same {@code Deposits}.
 */
@NullMarked
package io.tuplock.internal.jmh.bank;

import org.jspecify.annotations.NullMarked;
