/**
 * Internal. Looks at a whole table and says what is wrong with it.
 *
 * <p>It reads the bytes and the commit log for itself, and shares none of the engine's visibility or chain logic, so
 * that one mistake cannot hide in both. It takes no latch and sets no hint: no backend may be running meanwhile.
 */
@NullMarked
package io.tuplock.internal.check;

import org.jspecify.annotations.NullMarked;
