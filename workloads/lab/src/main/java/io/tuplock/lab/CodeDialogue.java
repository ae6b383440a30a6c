package io.tuplock.lab;

import io.tuplock.internal.scenario.Dialogue;
import io.tuplock.internal.scenario.Exchange;
import io.tuplock.model.TuplockException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A user's code as one session of a search. It keeps apart what the code throws and what the search throws through it. */
final class CodeDialogue {
    private final Dialogue.Peer server;
    private final Consumer<Throwable> failures;
    private @Nullable TuplockException lastError;
    private @Nullable Throwable fromSearch;
    private boolean running;

    CodeDialogue(Dialogue.Peer server, Consumer<Throwable> failures) {
        this.server = server;
        this.failures = failures;
    }

    /** Returns whether the code got to its end. */
    boolean run(Consumer<SqlClient> code) {
        boolean ended = false;
        running = true;
        try {
            code.accept(new Queries(this::send));
            ended = true;
        } catch (RuntimeException | AssertionError e) {
            if (fromSearch == null) {
                failures.accept(e);
            }
        } finally {
            running = false;
        }
        rethrowFromSearch();
        return ended;
    }

    private void send(Supplier<String> shown, Exchange exchange) {
        if (!running) {
            throw new IllegalStateException("a session's client may be used only inside the code that it was given to");
        }
        rethrowFromSearch();
        lastError = null;
        running = false;
        try {
            server.send(shown.get(), (session, sink) -> {
                try {
                    exchange.run(session, sink);
                } catch (TuplockException e) {
                    lastError = e;
                    throw e;
                }
            });
        } catch (RuntimeException | Error e) {
            fromSearch = e;
            throw e;
        } finally {
            running = true;
        }
        if (lastError != null) {
            throw lastError;
        }
    }

    /** Code that catches everything must not hide a fault, nor go on in a run that is over. */
    private void rethrowFromSearch() {
        if (fromSearch instanceof RuntimeException e) {
            throw e;
        } else if (fromSearch instanceof Error e) {
            throw e;
        }
    }
}
