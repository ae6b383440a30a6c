package io.tuplock;

import io.tuplock.internal.backend.Backend;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Lets one call at a time into a session, and closes it exactly once. A close never waits: if a call is in progress it
 * is told to stop, and closes the session on its way out.
 */
final class SessionGate {
    private enum State {
        IDLE,
        BUSY,
        CLOSE_WHEN_DONE,
        CLOSED
    }

    private final AtomicReference<State> state = new AtomicReference<>(State.IDLE);
    private final Backend backend;
    private final Runnable afterClose;

    SessionGate(Backend backend, Runnable afterClose) {
        this.backend = backend;
        this.afterClose = afterClose;
    }

    void enter() {
        State found = state.compareAndExchange(State.IDLE, State.BUSY);
        if (found != State.IDLE) {
            throw new IllegalStateException("session " + backend.proc().name()
                    + (found == State.BUSY ? " is already in a call: it serves one thread at a time" : " is closed"));
        }
    }

    void exit() {
        if (!state.compareAndSet(State.BUSY, State.IDLE)) {
            state.set(State.CLOSED);
            finishClose();
        }
    }

    void close() {
        State before = state.getAndUpdate(found -> switch (found) {
            case IDLE, CLOSED -> State.CLOSED;
            case BUSY, CLOSE_WHEN_DONE -> State.CLOSE_WHEN_DONE;
        });
        if (before == State.IDLE) {
            finishClose();
        } else if (before == State.BUSY) {
            backend.terminate();
        }
    }

    private void finishClose() {
        backend.close();
        afterClose.run();
    }
}
