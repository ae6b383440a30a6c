/**
 * Internal. Slotted pages in PostgreSQL's layout, and the rules for touching them.
 *
 * <ol>
 *   <li>A page is pinned before it is locked, and stays pinned until it is unlocked.
 *   <li>Line pointers and tuple headers are read under the page lock, and written under the exclusive one. Hint bits
 *       are the exception: a shared lock is enough to set them.
 *   <li>A tuple's columns never change, so once it is found a pin is enough to read them.
 *   <li>Hence tuples move or vanish only under the cleanup lock: the exclusive lock, held by the only pinner.
 * </ol>
 */
@NullMarked
package io.tuplock.internal.page;

import org.jspecify.annotations.NullMarked;
