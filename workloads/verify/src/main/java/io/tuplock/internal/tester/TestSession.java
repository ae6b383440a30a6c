package io.tuplock.internal.tester;

import io.tuplock.internal.spec.Spec;
import io.tuplock.internal.tester.RunEndedException.Cause;
import io.tuplock.internal.tester.SpecDatabase.Connection;
import io.tuplock.internal.tester.SpecDatabase.Progress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The tester's end of one connection. It prints replies in the order in which a libpq client would meet them. */
final class TestSession {
    /** The name before each notice. The control connection has none, and its notices are dropped. */
    private final @Nullable String name;

    private final Connection connection;
    private final Transcript out;
    private final Duration patience;
    private final Queue<Reply> unread = new ArrayDeque<>();
    private @Nullable Reply result;
    private int notices;
    private boolean running;

    TestSession(@Nullable String name, Connection connection, Transcript out, Duration patience) {
        this.name = name;
        this.connection = connection;
        this.out = out;
        this.patience = patience;
    }

    int notices() {
        return notices;
    }

    void send(Spec.Step step) {
        out.sending(step);
        connection.send(step.sql());
        running = true;
    }

    /** Waits for the step, and cancels it if it is stuck. Returns whether it has ended. */
    boolean await(Spec.Step step, boolean throughLockWaits) {
        Progress progress = await(throughLockWaits);
        if (progress == Progress.STUCK) {
            connection.cancel();
            out.print(
                    "isolationtester: canceling step " + step.name() + " after " + patience.toSeconds() + " seconds\n");
            progress = await(true);
        }
        if (progress == Progress.STUCK) {
            throw new RunEndedException(Cause.SPEC, timedOut(step));
        }
        return progress == Progress.DONE;
    }

    /** Whether a step that is still running ends, given time. */
    boolean endsInTime() {
        return running && await(true) == Progress.DONE;
    }

    String timedOut(Spec.Step step) {
        return "step " + step.name() + " timed out after " + 2 * patience.toSeconds() + " seconds\n";
    }

    private Progress await(boolean throughLockWaits) {
        Progress progress = throughLockWaits ? connection.await(patience) : connection.awaitUnlessBlocked(patience);
        running = progress != Progress.DONE;
        unread.addAll(connection.takeReplies());
        readAhead();
        return progress;
    }

    /** Like libpq, parses one result and the notices on either side of it, so those are printed before it is. */
    private void readAhead() {
        while (!unread.isEmpty() && (result == null || unread.peek() instanceof Reply.Notice)) {
            Reply reply = unread.remove();
            if (reply instanceof Reply.Notice notice) {
                print(notice);
            } else if (!(reply instanceof Reply.RowDescription)) {
                result = reply;
            }
        }
    }

    private @Nullable Reply nextResult() {
        readAhead();
        Reply next = result;
        result = null;
        return next;
    }

    void printResults(Spec.Step step) {
        for (Reply reply = nextResult(); reply != null; reply = nextResult()) {
            if (reply instanceof Reply.Rows rows) {
                out.print(ResultTable.format(rows));
            } else if (reply instanceof Reply.Failure failure) {
                out.print("ERROR:  " + failure.message() + "\n");
                out.failed(new FailedQuery("step " + step.name(), step.sql(), failure));
            }
        }
    }

    /** Runs a setup or teardown block, prints its last statement's rows, and returns its error. */
    Optional<FailedQuery> runBlock(String what, String sql) {
        connection.send(sql);
        if (await(true) != Progress.DONE) {
            // isolationtester would wait for ever.
            throw new RunEndedException(
                    Cause.SPEC,
                    what + " timed out after " + patience.toSeconds()
                            + " seconds; does a session still hold a lock?\n");
        }
        Reply last = null;
        for (Reply reply = nextResult(); reply != null; reply = nextResult()) {
            last = reply;
        }
        if (last instanceof Reply.Rows rows) {
            out.print(ResultTable.format(rows));
        }
        return last instanceof Reply.Failure failure
                ? Optional.of(new FailedQuery(what, sql, failure))
                : Optional.empty();
    }

    private void print(Reply.Notice notice) {
        if (name != null) {
            notices++;
            out.print(name + ": " + notice.text() + "\n");
        }
    }
}
