/**
 * Internal. Loads users' classes: from one source file, from a jar, or from the class path.
 *
 * <p>A source file is compiled in memory, so nothing is left beside it. What is loaded runs with the user's rights.
 */
@NullMarked
package io.tuplock.internal.plugin;

import org.jspecify.annotations.NullMarked;
