package io.tuplock.internal.pgbench;

import io.tuplock.internal.pgbench.expression.Value;
import io.tuplock.internal.sql.client.ResultSink;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.internal.workload.Wire;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a client queues between {@code \startpipeline} and {@code \endpipeline}. Nothing reaches the server before the
 * end, so no lock is held while the script computes or sleeps. The statements share one round trip and, up to each
 * sync, one implicit transaction.
 */
final class Pipeline {
    /** A statement with the values that its variables had when it was queued; without a sender, a sync. */
    private record Message(@Nullable Sender sender, List<Value> values, ResultSink sink) {}

    private static final Message SYNC = new Message(null, List.of(), ResultSink.DISCARD);

    private final SqlSession session;
    private final Wire wire;
    private final List<Message> queue = new ArrayList<>();
    private boolean open;
    private @Nullable Sender culprit;

    Pipeline(SqlSession session, Wire wire) {
        this.session = session;
        this.wire = wire;
    }

    boolean isOpen() {
        return open;
    }

    void open() {
        open = true;
        queue.clear();
    }

    void add(Sender sender, ResultSink sink) {
        queue.add(new Message(sender, sender.arguments(), sink));
    }

    void addSync() {
        queue.add(SYNC);
    }

    /** Sends it all, and throws the first error. That skips only the statements before the next sync. */
    void end() {
        addSync();
        open = false;
        wire.roundTrip();
        TuplockException first = null;
        boolean skipping = false;
        for (Message message : queue) {
            Sender sender = message.sender;
            try {
                if (sender == null) {
                    skipping = false;
                    session.sync();
                } else if (!skipping) {
                    sender.execute(message.values, message.sink);
                }
            } catch (TuplockException e) {
                skipping = sender != null;
                if (first == null) {
                    first = e;
                    culprit = sender;
                }
            }
        }
        if (first != null) {
            throw first;
        }
    }

    /** The statement whose error {@link #end} threw; null if it was a sync's. */
    @Nullable
    Sender culprit() {
        return culprit;
    }
}
