/**
 * Internal. What an error carries beyond its SQLSTATE and message.
 *
 * <p>The library, SQL and the server all raise {@link io.tuplock.model.TuplockException}, which users can only read.
 * On its way up an error gains a hint, a place in the statement, or the news that the connection is lost.
 */
@NullMarked
package io.tuplock.internal.error;

import org.jspecify.annotations.NullMarked;
