package io.tuplock.internal.sql.session;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.page.BufferAccess;
import io.tuplock.internal.sql.client.ResultSink;
import io.tuplock.internal.sql.plan.PreparedQuery;
import io.tuplock.internal.xact.Snapshot;
import org.jspecify.annotations.Nullable;

/** A SELECT that other statements may interrupt. Until it is closed, its snapshot holds back vacuum. */
final class SelectCursor {
    private final LocalSession session;
    private final Backend backend;
    private final PreparedQuery query;
    private final Snapshot snapshot;
    private BufferAccess.@Nullable Suspended pins;
    private boolean opened;
    private boolean atEnd;

    /** The query's tables are locked. */
    SelectCursor(LocalSession session, PreparedQuery query) {
        this.session = session;
        this.backend = session.backend();
        this.query = query;
        snapshot = backend.heap().transaction().hold(backend.snapshot());
    }

    /** Sends up to so many rows, and counts them. */
    long fetch(long maxRows, ResultSink sink) {
        if (atEnd) {
            return 0;
        }
        session.dispatcher.sendTo(sink);
        backend.startPartOfStatement();
        backend.heap().interrupts().check();
        session.runner.resume(snapshot);
        if (pins != null) {
            backend.heap().buffers().resume(pins);
            pins = null;
        }
        if (!opened) {
            opened = true;
            query.state().start(snapshot, null);
            query.root().open();
        }
        long count = 0;
        while (count < maxRows && !atEnd) {
            @Nullable Object[] row = query.root().next();
            if (row == null) {
                atEnd = true;
            } else {
                sink.row(row);
                count++;
            }
        }
        if (atEnd) {
            query.root().close();
        } else {
            pins = backend.heap().buffers().suspend();
        }
        backend.endStatement();
        backend.heap().interrupts().check();
        return count;
    }

    void close() {
        if (pins != null) {
            backend.heap().buffers().drop(pins);
            pins = null;
        }
        backend.heap().transaction().release(snapshot);
    }
}
