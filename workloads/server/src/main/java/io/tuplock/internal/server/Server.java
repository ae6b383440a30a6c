package io.tuplock.internal.server;

import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.sql.SqlDatabase;
import io.tuplock.internal.threads.Daemons;
import io.tuplock.internal.threads.ThreadProc;
import io.tuplock.internal.threads.ThreadsRuntime;
import io.tuplock.internal.wire.ConnectionFailure;
import io.tuplock.internal.wire.Link;
import io.tuplock.model.Counters;
import io.tuplock.model.SqlState;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Listens on the loopback address, and gives each connection a thread. Thread-safe. */
public final class Server implements AutoCloseable {
    /** Sockets beyond the limit on sessions, for cancel requests and for telling clients that there is no room. */
    private static final int SPARE_SOCKETS = 200;

    private static final long WATCH_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
    private static final long TURN_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
    private static final long SHUTDOWN_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final ServerOptions options;
    private final ThreadsRuntime runtime;
    private final Engine engine;
    private final Autovacuum autovacuum;
    private final Thread vacuumer;
    private final SqlDatabase database;
    private final ServerSocketChannel listener;
    private final Semaphore sessions;
    private final Turns turns = new Turns(Runtime.getRuntime().availableProcessors());
    private final SecureRandom secrets = new SecureRandom();
    private final Map<Connection, Thread> connections = new ConcurrentHashMap<>();
    private final Thread acceptor = Daemons.thread("listener", this::acceptAll);
    private volatile boolean closed;

    private Server(ServerOptions options) {
        this.options = options;
        runtime = new ThreadsRuntime(System.nanoTime(), options.flushLatency());
        listener = listen(options.port());
        engine = new Engine(runtime, options.variant(), options.engine());
        database = new SqlDatabase(engine, options.serializableAsRepeatableRead());
        sessions = new Semaphore(options.maxConnections());
        autovacuum = new Autovacuum(this, options.vacuumEvery());
        vacuumer = Daemons.thread("autovacuum", autovacuum);
    }

    /** Starts to serve a new, empty database. */
    public static Server start(ServerOptions options) {
        Server server = new Server(options);
        ServerFunctions.addTo(server.database.functions(), server);
        server.vacuumer.start();
        server.acceptor.start();
        server.repeat(
                "connection watcher",
                WATCH_NANOS,
                () -> server.connections.keySet().forEach(Connection::watch));
        server.repeat("turn keeper", TURN_NANOS, server.turns::endLongTurns);
        return server;
    }

    private static ServerSocketChannel listen(int port) {
        try {
            ServerSocketChannel channel = ServerSocketChannel.open(StandardProtocolFamily.INET);
            try {
                channel.setOption(StandardSocketOptions.SO_REUSEADDR, true);
                return channel.bind(
                        new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port), 1024);
            } catch (IOException e) {
                channel.close();
                throw e;
            }
        } catch (IOException e) {
            throw new BadInputException("cannot listen on 127.0.0.1 port " + port + ": " + e.getMessage());
        }
    }

    public InetSocketAddress address() {
        return (InetSocketAddress) listener.socket().getLocalSocketAddress();
    }

    /** The sum over all sessions, ended ones too. */
    public Counters counters() {
        return engine.counters();
    }

    /** The pages of all its tables. */
    public long pages() {
        return engine.storage().peekPageCount();
    }

    private void acceptAll() {
        while (listener.isOpen()) {
            try {
                accept(listener.accept());
            } catch (IOException e) {
                if (listener.isOpen()) {
                    log("could not accept a connection: " + e.getMessage());
                    LockSupport.parkNanos(WATCH_NANOS);
                }
            }
        }
    }

    private void accept(SocketChannel socket) throws IOException {
        if (connections.size() >= options.maxConnections() + SPARE_SOCKETS) {
            socket.close();
            return;
        }
        Connection connection = null;
        try {
            connection = new Connection(this, new Link(socket));
            Thread thread = Daemons.thread("backend", connection);
            connections.put(connection, thread);
            thread.start();
        } catch (IOException | OutOfMemoryError e) {
            if (connection != null) {
                forget(connection);
            }
            socket.close();
            throw new IOException(e.getMessage(), e);
        }
    }

    private void repeat(String name, long pauseNanos, Runnable chore) {
        Runnable untilClosed = () -> {
            while (!closed) {
                chore.run();
                LockSupport.parkNanos(pauseNanos);
            }
        };
        Daemons.thread(name, untilClosed).start();
    }

    /** Runs a session, if there is room for one more. */
    void admitted(Runnable session) {
        if (!sessions.tryAcquire()) {
            throw ConnectionFailure.of(SqlState.TOO_MANY_CONNECTIONS, "sorry, too many clients already");
        }
        try {
            session.run();
        } finally {
            sessions.release();
        }
    }

    void cancel(Startup.Cancel request) {
        client(request.pid())
                .filter(client -> client.secret() == request.secret())
                .ifPresent(client -> client.session().cancel());
    }

    List<Connection.Client> clients() {
        return connections.keySet().stream()
                .flatMap(connection -> connection.client().stream())
                .toList();
    }

    Optional<Connection.Client> client(int pid) {
        return clients().stream()
                .filter(client -> client.session().pid() == pid)
                .findAny();
    }

    void forget(Connection connection) {
        connections.remove(connection);
    }

    SqlDatabase database() {
        return database;
    }

    ThreadProc newProc(String name) {
        return runtime.newProc(name);
    }

    Turns.Turn newTurn() {
        return turns.newTurn();
    }

    int newSecret() {
        return secrets.nextInt();
    }

    void log(String message) {
        options.log().accept(message);
    }

    /** Stops listening, ends every session, and frees the database. */
    @Override
    public void close() {
        try {
            listener.close();
            acceptor.join();
            autovacuum.stop();
            connections.keySet().forEach(Connection::terminate);
            long deadline = System.nanoTime() + SHUTDOWN_NANOS;
            for (Thread thread : connections.values()) {
                TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
            }
            TimeUnit.NANOSECONDS.timedJoin(vacuumer, deadline - System.nanoTime());
            if (engine.backends().isEmpty()) {
                engine.close();
            } else {
                log(engine.backends().size() + " backends did not stop, so the database's memory is not freed");
            }
        } catch (IOException e) {
            log("could not close the listening socket: " + e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            closed = true;
        }
    }
}
