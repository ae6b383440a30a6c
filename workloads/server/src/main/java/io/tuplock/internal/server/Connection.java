package io.tuplock.internal.server;

import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.internal.sql.type.ByteSink;
import io.tuplock.internal.threads.ThreadProc;
import io.tuplock.internal.wire.ConnectionFailure;
import io.tuplock.internal.wire.Link;
import io.tuplock.internal.wire.MessageReader;
import io.tuplock.internal.wire.MessageWriter;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One client, from its first packet to the end of its session. {@link #run} is its thread; the rest is for others. */
final class Connection implements Runnable {
    private static final long STARTUP_NANOS = TimeUnit.SECONDS.toNanos(10);

    /** A ParameterStatus, which may come at any time, of a setting that never changes. */
    private static final byte[] OLD_NEWS = "S\0\0\0\031server_encoding\0UTF8\0".getBytes(StandardCharsets.US_ASCII);

    /** A connection that has logged in. */
    record Client(
            Connection connection,
            Startup.Login login,
            int secret,
            ThreadProc proc,
            SqlSession session,
            Conversation conversation) {}

    private final Server server;
    private final Link link;
    private final MessageReader in;
    private final MessageWriter out;
    private final long acceptedAt = System.nanoTime();
    private volatile @Nullable Client client;
    private volatile boolean terminated;

    Connection(Server server, Link link) {
        this.server = server;
        this.link = link;
        in = new MessageReader(link);
        out = new MessageWriter(link);
    }

    @Override
    public void run() {
        TuplockException failure = null;
        try {
            Startup request = Startup.read(in, out);
            if (request instanceof Startup.Cancel cancel) {
                server.cancel(cancel);
            } else if (request instanceof Startup.Login login) {
                server.admitted(() -> serve(login));
            }
        } catch (TuplockException e) {
            failure = e;
        } catch (OutOfMemoryError e) {
            failure = new TuplockException(SqlState.OUT_OF_MEMORY, "out of memory");
        } catch (RuntimeException | Error e) {
            StringWriter trace = new StringWriter();
            e.printStackTrace(new PrintWriter(trace));
            server.log("a connection ended on a fault in tuplock: " + trace);
            failure = new TuplockException(SqlState.INTERNAL_ERROR, "internal error: " + e);
        } finally {
            end(failure);
        }
    }

    private void serve(Startup.Login login) {
        ThreadProc proc = server.newProc("client");
        try (Turns.Turn turn = server.newTurn();
                SqlSession session = server.database().connect(proc)) {
            proc.beforeSleep(turn::giveUp);
            link.beforeTransfer(turn::giveUp);
            login.configure(session);
            Conversation conversation = new Conversation(session, turn, link, in, out);
            int secret = server.newSecret();
            client = new Client(this, login, secret, proc, session, conversation);

            out.begin('R').putInt(0);
            out.end();
            ByteSink key = out.begin('K');
            key.putInt(session.pid());
            key.putInt(secret);
            out.end();
            conversation.run();
        }
    }

    /** Runs after the session has closed, so a client that does not take its last message holds no lock meanwhile. */
    private void end(@Nullable TuplockException failure) {
        client = null;
        try (link) {
            if (terminated) {
                sendFatal(SqlState.ADMIN_SHUTDOWN, "terminating connection due to administrator command");
            } else if (failure != null) {
                sendFatal(failure.sqlState(), String.valueOf(failure.getMessage()));
            }
        } catch (TuplockException e) {
            // The client has gone.
        } finally {
            server.forget(this);
        }
    }

    private void sendFatal(String sqlState, String message) {
        ErrorMessages.error(ConnectionFailure.of(sqlState, message), out);
        out.flush();
    }

    Optional<Client> client() {
        return Optional.ofNullable(client);
    }

    /** Called at intervals. Ends a connection that is slow to start, and the statement of a client that has gone. */
    void watch() {
        Client current = client;
        if (current == null) {
            if (System.nanoTime() - acceptedAt > STARTUP_NANOS) {
                link.close();
            }
        } else if (current.conversation.isActive() && !link.hasEnded()) {
            link.probe(OLD_NEWS);
        } else if (link.hasEnded()) {
            current.session.backend().terminate();
            link.closeIfWriting();
        }
    }

    /** Ends the session, as pg_terminate_backend does. */
    void terminate() {
        terminated = true;
        link.stopReading();
        Client current = client;
        if (current != null) {
            current.session.backend().terminate();
        }
    }
}
