/**
 * Internal. Concurrent indexes that answer equality, which is all that the update path asks of a B-tree.
 *
 * <p>An entry is a key's hash and the TID of a HOT chain's root. It holds neither the key nor any visibility, so a
 * reader goes to the heap for both. A key with a NULL in it equals nothing, and has no entry.
 */
@NullMarked
package io.tuplock.internal.index;

import org.jspecify.annotations.NullMarked;
