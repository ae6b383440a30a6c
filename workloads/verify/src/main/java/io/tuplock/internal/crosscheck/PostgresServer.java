package io.tuplock.internal.crosscheck;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.tester.Reply;
import io.tuplock.internal.tester.SpecDatabase;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;

/**
 * A real PostgreSQL, for generated schedules.
 *
 * <p>isolationtester gives each step 10 ms to settle. This waits exactly as long as it must, however loaded the
 * machine: until one snapshot of pg_locks shows every unfinished query asleep, and no deadlock is about to be found.
 * After that nothing can change before the next step, since the schedules use no other timeout.
 */
final class PostgresServer implements SpecDatabase, AutoCloseable {
    private static final long POLL_MICROS = 500;
    /** A waiter checks for a deadlock once. After a race, it may be in a cycle that closed too late for that. */
    private static final Duration DEADLOCK_CHECK_LIMIT = Duration.ofSeconds(5);

    private static final Duration SILENCE_LIMIT = Duration.ofSeconds(60);

    private final Oracle database;
    private final java.sql.Connection monitor;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    /** Kept from one schedule to the next, as connecting takes longer than a schedule. */
    private final List<PostgresSession> sessions = new ArrayList<>();

    private int sessionsInUse;
    private boolean settled = true;

    private interface Call<T> {
        T run() throws SQLException;
    }

    PostgresServer(Oracle database) {
        this.database = database;
        this.monitor = call(database::connectOutside);
    }

    @Override
    public Connection connectControl() {
        return connectSession("control");
    }

    @Override
    public Connection connectSession(String name) {
        if (sessionsInUse == sessions.size()) {
            sessions.add(call(() -> new PostgresSession(database.connect(), threads)));
        }
        return new Link(sessions.get(sessionsInUse++));
    }

    /** Ends whatever the last schedule left open, and makes its connections free for the next. */
    void reset() {
        List<Link> links = sessions.stream().limit(sessionsInUse).map(Link::new).toList();
        links.forEach(Link::cancel);
        links.forEach(link -> link.send("ROLLBACK"));
        settle();
        links.forEach(Link::takeReplies);
        sessionsInUse = 0;
    }

    private void settle() {
        long start = System.nanoTime();
        while (!settled) {
            Duration waited = Duration.ofNanos(System.nanoTime() - start);
            if (waited.compareTo(SILENCE_LIMIT) > 0) {
                throw new BadInputException("PostgreSQL has not answered for " + waited.toSeconds() + " s");
            }
            List<PostgresSession> running =
                    sessions.stream().filter(PostgresSession::isRunning).toList();
            settled = running.isEmpty() || (!anyEndsSoon(running) && call(() -> allSleep(running, waited)));
        }
    }

    private static boolean anyEndsSoon(List<PostgresSession> running) {
        try {
            CompletableFuture.anyOf(
                            running.stream().map(PostgresSession::completion).toArray(CompletableFuture[]::new))
                    .get(POLL_MICROS, TimeUnit.MICROSECONDS);
            return true;
        } catch (ExecutionException reportedWithTheReplies) {
            return true;
        } catch (TimeoutException e) {
            return false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private boolean allSleep(List<PostgresSession> running, Duration waited) throws SQLException {
        Set<Integer> ours = sessions.stream().map(PostgresSession::pid).collect(Collectors.toSet());
        LockWaits waits = LockWaits.read(monitor, ours);
        if (!running.stream().allMatch(session -> waits.isBlockedBy(session.pid(), ours))) {
            return false;
        }
        List<PostgresSession> checkers = running.stream()
                .filter(session -> ScheduleGenerator.checksForDeadlock(session.sql()))
                .toList();
        if (checkers.isEmpty() || waited.compareTo(DEADLOCK_CHECK_LIMIT) > 0) {
            return true;
        }
        // A check that ran while the blockers were being read would have hidden its cycle; a second look rules it out.
        return checkers.stream().noneMatch(session -> waits.isInCycle(session.pid()))
                && waits.equals(LockWaits.read(monitor, ours));
    }

    private <T> T call(Call<T> call) {
        try {
            return call.run();
        } catch (SQLException e) {
            throw database.failure(e);
        }
    }

    @Override
    public void close() {
        threads.shutdown();
        try (monitor) {
            for (PostgresSession session : sessions) {
                session.close();
            }
        } catch (SQLException e) {
            throw database.failure(e);
        }
    }

    private final class Link implements Connection {
        private final PostgresSession session;

        Link(PostgresSession session) {
            this.session = session;
        }

        @Override
        public void send(String sql) {
            session.send(sql);
            settled = false;
        }

        @Override
        public Progress await(Duration patience) {
            return awaitUnlessBlocked(patience) == Progress.DONE ? Progress.DONE : Progress.STUCK;
        }

        @Override
        public Progress awaitUnlessBlocked(Duration patience) {
            settle();
            return session.isRunning() ? Progress.BLOCKED : Progress.DONE;
        }

        @Override
        public List<Reply> takeReplies() {
            return call(session::takeReplies);
        }

        /** Waits for the query to end, since a cancel that is on its way does not show in pg_locks. */
        @Override
        public void cancel() {
            settle();
            if (session.isRunning()) {
                call(() -> {
                    session.cancel();
                    return session.completion()
                            .handle((replies, failure) -> true)
                            .completeOnTimeout(false, SILENCE_LIMIT.toSeconds(), TimeUnit.SECONDS)
                            .join();
                });
                settled = false;
            }
        }
    }
}
