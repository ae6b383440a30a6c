package io.tuplock.internal.coroutine;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Coroutines that take turns with one another and with their driver, the thread that resumes them. Groups share
 * nothing, so each thread may drive its own.
 */
public final class CoroutineGroup implements AutoCloseable {
    private final boolean onContinuations;
    private final List<Coroutine> members = new ArrayList<>();

    /** Where the driver waits, when the coroutines are threads. */
    final Turn driversTurn = new Turn();

    /** Whom the driver runs next, when the coroutines are continuations. */
    @Nullable
    ContinuationCoroutine successor;

    @Nullable
    Throwable failure;

    /** A group on the fastest mechanism that this JVM offers. */
    public CoroutineGroup() {
        this(hasContinuations());
    }

    private CoroutineGroup(boolean onContinuations) {
        this.onContinuations = onContinuations;
    }

    /** A group on threads, whatever the JVM offers. */
    public static CoroutineGroup onThreads() {
        return new CoroutineGroup(false);
    }

    public static boolean hasContinuations() {
        return Continuations.AVAILABLE;
    }

    /** Makes a coroutine, which begins when it is first resumed or switched to. */
    public Coroutine spawn(Runnable body) {
        Coroutine coroutine = onContinuations ? new ContinuationCoroutine(this, body) : new ThreadCoroutine(this, body);
        members.add(coroutine);
        return coroutine;
    }

    /**
     * Called by the driver. Unwinds each unfinished coroutine, in the order made, by throwing {@link Abandoned} where
     * it is suspended. The group can then be used again.
     */
    @Override
    public void close() {
        for (int i = 0; i < members.size(); i++) {
            members.get(i).abandon();
        }
        members.clear();
    }

    void rethrowFailure() {
        Throwable thrown = failure;
        if (thrown != null) {
            failure = null;
            throw unchecked(thrown);
        }
    }

    static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error e) {
            throw e;
        }
        return thrown instanceof RuntimeException e ? e : new IllegalStateException(thrown);
    }
}
