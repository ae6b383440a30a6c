/**
 * Internal. heap_insert, heap_update, heap_delete and heap_lock_tuple: the calls that write tuple headers.
 *
 * <p>Each of the last three has one shape. Lock the page and look at xmax. If a running transaction is in the way,
 * unlock the page, take the tuple lock, sleep until that transaction ends, lock the page again, and start over if xmax
 * has changed. Then either stamp the version, or report that it is gone and where its successor is.
 *
 * <p>Read {@code HeapWrite} and {@code HeapLockTuple}. They lean on {@code Holders} (who is in xmax), {@code NewXmax}
 * (who will be), {@code HeapCall} (the page and the tuple lock) and {@code XactWait} (the sleep).
 *
 * <p>Every header read goes stale when the page is unlocked, and nobody sleeps with a page locked. A throw may leave
 * pages pinned or locked and the tuple lock held: the abort that follows releases them.
 */
@NullMarked
package io.tuplock.internal.heapam;

import org.jspecify.annotations.NullMarked;
