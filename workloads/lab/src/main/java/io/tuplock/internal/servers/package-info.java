/**
 * Internal. The targets that are servers: a real PostgreSQL, and tuplock's own.
 *
 * <p>Both are driven by the real psql and pgbench, in {@link io.tuplock.internal.servers.PgbenchRun}, so a connection
 * string, a password file or a script means what it does there.
 */
@NullMarked
package io.tuplock.internal.servers;

import org.jspecify.annotations.NullMarked;
