/**
 * Internal. A server that PostgreSQL's clients can use, on the threads runtime.
 *
 * <p>As in PostgreSQL, each connection is a backend: it has a thread, which reads a message, runs it and sleeps in the
 * lock manager if it must. Read {@code Connection} first. It passes through {@code Startup}, and then hands each message
 * to the session or to {@code ExtendedQuery}; whatever a statement produces goes out through {@code Replies}.
 *
 * <p>{@code Turns} keeps the system from running more statements at once than it has cores for.
 *
 * <p>A sleeping backend does not watch its socket. One more thread therefore probes the connections that have been busy
 * for a while, and cancels the statement of a client that has gone. The backend then ends, and that rolls it back.
 */
@NullMarked
package io.tuplock.internal.server;

import org.jspecify.annotations.NullMarked;
