/**
 * Internal. Concurrent B-trees.
 *
 * <p>An entry is a key and the TID of a HOT chain's root, and entries are in the order of both. A key is a string of
 * bytes that sorts as its values do ({@link io.tuplock.internal.index.IndexTuple}), so the tree knows no types. An
 * entry holds no visibility: a reader goes to the heap for that, and if it finds the whole chain dead it marks the entry
 * as killed. Later readers step over a killed entry, which stays until its leaf fills or vacuum comes.
 *
 * <p>Each leaf has a latch. The pages above the leaves share one, which only a split or the removal of a leaf takes;
 * readers descend without it, and check afterwards that nothing moved. So a lookup takes one latch, whatever the height.
 * The order is: leaves from left to right, then the tree's latch or a heap page.
 */
@NullMarked
package io.tuplock.internal.index;

import org.jspecify.annotations.NullMarked;
