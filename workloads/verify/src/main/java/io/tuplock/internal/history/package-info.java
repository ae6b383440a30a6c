/**
 * Internal. Judges a run by what its clients saw, in the manner of Elle (Kingsbury and Alvaro, 2020).
 *
 * <p>Every write gives its row a version number that the row never had before, and reports the number that it
 * replaced. That is enough to rebuild each row's order of versions, and from it Adya's graph of who depends on whom:
 *
 * <pre>
 * ww  B replaced a version that A wrote
 * wr  B read a version that A wrote
 * rw  A read a version that B replaced
 * </pre>
 *
 * <p>A ww or wr edge means that A ended before B did, at either isolation level, so those edges never form a cycle
 * (G0, G1c). At REPEATABLE READ they also mean that A is in B's snapshot, while an rw edge means that the writer is
 * not in the reader's; so no such path leads from that writer back to that reader (G-single). At READ COMMITTED one
 * may, and that is legal.
 *
 * <p>Nothing here looks at a page, an xid or a lock table, so a fault in the engine cannot hide itself.
 */
@NullMarked
package io.tuplock.internal.history;

import org.jspecify.annotations.NullMarked;
