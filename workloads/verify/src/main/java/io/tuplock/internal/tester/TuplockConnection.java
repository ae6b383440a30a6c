package io.tuplock.internal.tester;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.logical.LogicalRuntime;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.spec.Spec;
import io.tuplock.internal.sql.client.PlanChooser;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.internal.tester.SpecDatabase.Progress;
import io.tuplock.model.TuplockException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Both ends of a connection to tuplock: the backend runs {@link #serve}, and the tester calls the rest. */
public final class TuplockConnection implements SpecDatabase.Connection {
    /** How long isolationtester listens before it asks whether a session is blocked. Timeouts count this time too. */
    private static final long POLL_NANOS = Duration.ofMillis(10).toNanos();

    private final LogicalRuntime runtime;
    private final Proc proc;
    private final SqlSession session;
    private final IntPredicate isBlocked;
    private final Map<String, String> planDependent = new HashMap<>();
    private final ReplySink replies = new ReplySink();
    private Consumer<String> endListener = outcome -> {};
    private @Nullable String query;

    TuplockConnection(LogicalRuntime runtime, Proc proc, SqlSession session, IntPredicate isBlocked) {
        this.runtime = runtime;
        this.proc = proc;
        this.session = session;
        this.isBlocked = isBlocked;
        session.choosePlans(new PlanChooser() {
            @Override
            public int choose(int plans, boolean closeCall) {
                if (closeCall && query != null) {
                    planDependent.putIfAbsent(
                            query, "PostgreSQL may take another, which locks other rows or in another order");
                }
                return 0;
            }

            @Override
            public void recheckNeedsPrunedPartition() {
                if (query != null) {
                    planDependent.put(
                            query,
                            "its recheck needs a partition that PostgreSQL 18.6 may prune by mistake, and so lose a row");
                }
            }
        });
    }

    /** A sentence that names the step, if it has run a statement whose outcome in PostgreSQL depends on the plan. */
    public Optional<String> planNote(Spec.Step step) {
        return Optional.ofNullable(planDependent.get(step.sql()))
                .map(reason -> "step " + step.name() + " depends on the plan: " + reason);
    }

    public Backend backend() {
        return session.backend();
    }

    /** Has the listener told each query's last command tag, or its error, on the backend as the query ends. */
    public void onQueryEnd(Consumer<String> listener) {
        endListener = listener;
    }

    /** Runs until the runtime is closed. */
    void serve() {
        session.configure("application_name", session.setting("application_name") + "/" + proc.name());
        while (true) {
            while (query == null) {
                proc.park(WaitEvent.CLIENT_READ, Proc.NO_DEADLINE);
            }
            replies.begin();
            try {
                session.query(query, replies);
            } catch (TuplockException e) {
                replies.fail(e);
            }
            query = null;
            endListener.accept(replies.outcome());
        }
    }

    @Override
    public void send(String sql) {
        session.forgetCancel();
        query = sql;
        proc.wake();
    }

    @Override
    public Progress await(Duration patience) {
        return endsWithin(patience.toNanos()) ? Progress.DONE : Progress.STUCK;
    }

    @Override
    public Progress awaitUnlessBlocked(Duration patience) {
        for (long waited = 0; waited < patience.toNanos(); waited += POLL_NANOS) {
            if (endsWithin(POLL_NANOS)) {
                return Progress.DONE;
            } else if (isBlocked.test(session.pid())) {
                return Progress.BLOCKED;
            }
        }
        return Progress.STUCK;
    }

    private boolean endsWithin(long nanos) {
        return runtime.runUntil(() -> query == null, runtime.nanoTime() + nanos);
    }

    @Override
    public List<Reply> takeReplies() {
        return replies.take(query == null);
    }

    @Override
    public void cancel() {
        session.cancel();
    }
}
