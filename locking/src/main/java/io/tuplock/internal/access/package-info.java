/**
 * Internal. The way by which tuplock's other modules run the library on any runtime, and reach what lies under it.
 *
 * <p>Java has no access between package and public, and whatever is public in {@code io.tuplock} is offered for good.
 * So these members stay package-private there, and are reached through handles.
 */
@NullMarked
package io.tuplock.internal.access;

import org.jspecify.annotations.NullMarked;
