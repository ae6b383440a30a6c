/**
 * Internal. Transactions: their ids, their outcomes, who is running, and snapshots of that.
 *
 * <p>A transaction ends in a fixed order. It records its outcome in the commit log, then leaves the proc array, and
 * only then do its heavyweight locks go. So a reader asks "is it running?" first and "did it commit?" second; the other
 * way round, it could see a commit that a snapshot taken later still counts as running.
 */
@NullMarked
package io.tuplock.internal.xact;

import org.jspecify.annotations.NullMarked;
