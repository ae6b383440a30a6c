package io.tuplock.internal.coroutine;

import org.jspecify.annotations.Nullable;

/** One body of a {@link CoroutineGroup}. */
public abstract class Coroutine {
    final CoroutineGroup group;
    private final Runnable body;
    private boolean begun;
    private boolean done;
    private boolean abandoned;

    Coroutine(CoroutineGroup group, Runnable body) {
        this.group = group;
        this.body = body;
    }

    /**
     * Called by the driver. Runs this coroutine, and those it switches to, until one of them suspends or ends. If that
     * one threw, so does this.
     */
    public final void resume() {
        checkResumable();
        enter();
        group.rethrowFailure();
    }

    /** Called by this coroutine. Returns to the driver, and comes back when next resumed or switched to. */
    public final void suspend() {
        leave(null);
    }

    /** Called by this coroutine. Like suspending and having the driver resume {@code next}, but cheaper. */
    public final void switchTo(Coroutine next) {
        if (next != this) {
            leave(next);
        }
    }

    public final boolean isDone() {
        return done;
    }

    /** Whether this coroutine is being unwound, and so can no longer suspend. */
    public final boolean isAbandoned() {
        return abandoned;
    }

    private void leave(@Nullable Coroutine next) {
        if (!abandoned) {
            if (next != null) {
                next.checkResumable();
            }
            handOver(next);
        }
        if (abandoned) {
            throw new Abandoned();
        }
    }

    private void checkResumable() {
        if (done) {
            throw new IllegalStateException("the coroutine has ended");
        }
    }

    final void runBody() {
        begun = true;
        try {
            body.run();
        } catch (Throwable failure) {
            // What a body throws while it unwinds comes of its having been cut short.
            if (!abandoned) {
                group.failure = failure;
            }
        } finally {
            done = true;
        }
    }

    final void abandon() {
        if (!done) {
            abandoned = true;
            if (begun) {
                enter();
            }
            done = true;
        }
    }

    /** Passes control from the driver to this coroutine, and returns when the driver has it back. */
    abstract void enter();

    /** Passes control to another coroutine, or with null to the driver, and returns when this one has it back. */
    abstract void handOver(@Nullable Coroutine next);
}
