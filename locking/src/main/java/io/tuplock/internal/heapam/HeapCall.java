package io.tuplock.internal.heapam;

import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.Page;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.xact.Xid;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;

/** The state of the one heap call that a backend is in, shared by its steps. */
final class HeapCall {
    final HeapSession session;
    /** The version that the call is about. */
    final HeapTuple tuple = new HeapTuple();

    final TupleLock tupleLock;
    final Holders holders;
    final NewXmax newXmax;
    final Failure failure;

    HeapCall(HeapSession session, TupleLock tupleLock, XactWait xactWait) {
        this.session = session;
        this.tupleLock = tupleLock;
        holders = new Holders(session, xactWait);
        newXmax = new NewXmax(session);
        failure = new Failure(session.visibility());
    }

    /** Pins the version's page, locks it exclusively, and points {@link #tuple} at it. */
    Buffer open(Relation relation, long tid) {
        Buffer buffer = session.buffers().pin(relation.buffer(Tid.block(tid)));
        session.buffers().lockExclusive(buffer);
        if (!tuple.wrap(relation.desc(), buffer, Tid.line(tid))) {
            throw new TuplockException(
                    SqlState.INTERNAL_ERROR,
                    "no tuple at " + Tid.toString(tid) + " in relation \"" + relation.name() + "\"");
        }
        return buffer;
    }

    /** Lets go of the page, and only then of the tuple lock, so that the next waiter finds the header written. */
    void close(Buffer buffer) {
        session.buffers().unlockAndUnpin(buffer);
        tupleLock.release();
    }

    /** Notes that a version on this page will be garbage once {@code xid} commits. */
    static void markPrunable(Page page, int xid) {
        page.setPruneXid(Xid.older(page.pruneXid(), xid));
        page.setFlag(Page.ALL_VISIBLE, false);
    }
}
