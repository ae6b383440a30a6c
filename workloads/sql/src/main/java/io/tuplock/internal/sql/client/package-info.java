/**
 * Internal. What a driver of the SQL layer sees: the wire server, the spec runner and pgbench scripts all talk to a
 * {@link io.tuplock.internal.sql.client.SqlSession} and hear back through a
 * {@link io.tuplock.internal.sql.client.ResultSink}.
 *
 * <p>The calls follow PostgreSQL's protocol messages, so that implicit transactions begin and end where they do there.
 */
@NullMarked
package io.tuplock.internal.sql.client;

import org.jspecify.annotations.NullMarked;
