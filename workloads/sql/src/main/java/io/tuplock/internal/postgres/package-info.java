/**
 * Internal. What {@code crosscheck} and {@code study validate} share in using the user's real PostgreSQL. Neither
 * touches a database that is there already: each makes its own, and drops it however the command ends.
 */
@NullMarked
package io.tuplock.internal.postgres;

import org.jspecify.annotations.NullMarked;
