package io.tuplock.lab;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.coroutine.Abandoned;
import io.tuplock.internal.lmgr.LockInfo;
import io.tuplock.internal.lmgr.LockKind;
import io.tuplock.model.Counters;
import io.tuplock.model.TuplockException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One statement that an {@link Actor} has sent. It goes on by itself as soon as its wait is over.
 *
 * <p>Its methods say what should become of it, and throw an {@link AssertionError} otherwise. Those that need its end let
 * the story's time pass for up to an hour, so that deadlock checks and timeouts fire.
 */
public final class Call {
    private static final int LONGEST_SHOWN = 200;

    private final Actor actor;
    private final Story story;
    private final Backend backend;
    private final String text;
    private final Counters before;
    private @Nullable Counters after;
    private @Nullable QueryResult result;
    private @Nullable Throwable thrown;

    Call(Actor actor, String text) {
        this.actor = actor;
        this.story = actor.story;
        this.backend = actor.backend;
        this.text = text;
        before = backend.counters();
    }

    /** It is queued for a lock now. */
    public Call waits() {
        if (awaitedLock().isEmpty()) {
            throw unexpected("wait");
        }
        story.unnoticed.remove(this);
        return this;
    }

    /**
     * It is queued behind this session now, as pg_blocking_pids would say. The second waiter for a row is behind the
     * first, which has the tuple lock, and not behind the holder.
     */
    public Call waitsFor(Actor blocker) {
        if (awaitedLock()
                .filter(lock -> blocker.story == story && lock.blockers().contains(blocker.backend.pid()))
                .isEmpty()) {
            throw unexpected("wait for " + blocker);
        }
        story.unnoticed.remove(this);
        return this;
    }

    /** It ends without an error. */
    public Call completes() {
        story.await(this::isDone);
        if (result == null) {
            throw unexpected("complete");
        }
        return this;
    }

    /** It ends with this SQLSTATE, such as {@link io.tuplock.model.SqlState#DEADLOCK_DETECTED}. Returns the error. */
    public TuplockException failsWith(String sqlState) {
        story.await(this::isDone);
        if (thrown instanceof TuplockException error && error.sqlState().equals(sqlState)) {
            story.unnoticed.remove(this);
            return error;
        }
        throw unexpected("fail with " + sqlState);
    }

    /** It completes. Returns what it gave. */
    public QueryResult result() {
        return Objects.requireNonNull(completes().result);
    }

    /** The rows of its {@link #result}. */
    public List<List<@Nullable Object>> rows() {
        return result().rows();
    }

    /** Cancels it, as pg_cancel_backend does, unless it has ended. */
    public Call cancel() {
        if (!isDone()) {
            story.checkOpen();
            backend.cancel();
            story.runtime.runReady();
        }
        return this;
    }

    /** Whether it has ended, with or without an error. This lets no time pass. */
    public boolean isDone() {
        return after != null;
    }

    /** Its error, if it has ended with one. This lets no time pass. */
    public Optional<TuplockException> error() {
        if (thrown instanceof TuplockException error) {
            story.unnoticed.remove(this);
            return Optional.of(error);
        }
        return Optional.empty();
    }

    /** The work that it has done so far. */
    public Counters counters() {
        return (after != null ? after : backend.counters()).minus(before);
    }

    /** Such as {@code bob's "UPDATE t SET n = 1" waits for ShareLock on transaction 4, behind alice}. */
    @Override
    public String toString() {
        return subject() + " " + state();
    }

    void start(Supplier<QueryResult> body) {
        actor.voice.accept(text);
        story.unnoticed.add(this);
        story.runtime.start(backend.proc(), () -> run(body));
        story.runtime.runReady();
        story.await(() -> isDone() || backend.locker().isWaiting());
    }

    private void run(Supplier<QueryResult> body) {
        try {
            result = body.get();
        } catch (Abandoned e) {
            throw e;
        } catch (Throwable e) {
            thrown = e;
        }
        after = backend.counters();
        if (thrown == null || thrown instanceof TuplockException) {
            leak().ifPresent(leak -> {
                result = null;
                thrown = new AssertionError(actor + " still " + leak + " after its statement");
            });
        }
        if (thrown != null) {
            story.unnoticed.add(this);
        } else {
            story.unnoticed.remove(this);
        }
        actor.voice.accept("  => " + outcome());
    }

    private Optional<String> leak() {
        if (backend.heap().buffers().pinnedPages() > 0) {
            return Optional.of("pins a page");
        }
        return backend.locker().heldCount(LockKind.TUPLE) > 0 ? Optional.of("holds a tuple lock") : Optional.empty();
    }

    private Optional<LockInfo> awaitedLock() {
        return story.engine.lockManager().peekSharedLocks().stream()
                .filter(lock -> !isDone() && lock.pid() == backend.pid() && !lock.granted())
                .findAny();
    }

    private AssertionError unexpected(String verb) {
        story.unnoticed.remove(this);
        return story.failure(subject() + " should " + verb + ", but it " + state(), thrown);
    }

    private String subject() {
        return actor + "'s \"" + text + '"';
    }

    private String state() {
        if (isDone()) {
            return (thrown == null ? "gave " : "failed with ") + outcome();
        }
        return awaitedLock()
                .map(lock -> "waits for " + lock.describe() + ", behind "
                        + lock.blockers().stream().map(story.engine::nameOf).collect(Collectors.joining(", ")))
                .orElse("sleeps");
    }

    private String outcome() {
        if (thrown instanceof TuplockException error) {
            return "ERROR " + error.sqlState() + ": " + error.getMessage();
        }
        String outcome = String.valueOf(thrown != null ? thrown : result);
        return outcome.length() > LONGEST_SHOWN ? outcome.substring(0, LONGEST_SHOWN) + " ..." : outcome;
    }
}
