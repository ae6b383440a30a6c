/**
 * Internal. The teller workloads: clients add amounts to the balances in pgbench's tellers table.
 *
 * <p>{@code high-contention} is the published benchmark, and {@code low-contention} its control. Every client keeps a
 * ledger of what it committed, and the table must agree with the ledgers at the end, row by row. The clients use the
 * public library, with statements prepared once, and allocate nothing in a transaction that succeeds.
 */
@NullMarked
package io.tuplock.internal.teller;

import org.jspecify.annotations.NullMarked;
