/**
 * Internal. Feeds each parser what Jazzer makes of the repository's own files.
 *
 * <p>A parser that accepts nonsense only moves the crash elsewhere, so each {@link io.tuplock.internal.fuzz.Target}
 * goes on to use what was accepted. It lets pass only the errors that are worded for users.
 */
@NullMarked
package io.tuplock.internal.fuzz;

import org.jspecify.annotations.NullMarked;
