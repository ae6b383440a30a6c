/** Internal. The teller workload as every benchmark sees it: one committed increment of one row, and a balance check. */
@NullMarked
package io.tuplock.internal.jmh.bank;

import org.jspecify.annotations.NullMarked;
