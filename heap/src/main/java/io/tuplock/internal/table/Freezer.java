package io.tuplock.internal.table;

import static io.tuplock.internal.tuple.Infomask.HOT_UPDATED;
import static io.tuplock.internal.tuple.Infomask.KEYS_UPDATED;
import static io.tuplock.internal.tuple.Infomask.XMAX_COMMITTED;
import static io.tuplock.internal.tuple.Infomask.XMAX_INVALID;
import static io.tuplock.internal.tuple.Infomask.XMIN_COMMITTED;
import static io.tuplock.internal.tuple.Infomask.XMIN_FROZEN;

import io.tuplock.internal.tuple.TupleHeader;
import io.tuplock.internal.xact.Xid;

/**
 * Takes old xids and multixacts out of headers, so that their numbers can come round again, and notes the oldest that
 * remain. Mirrors heap_prepare_freeze_tuple.
 */
final class Freezer {
    private final HeapSession session;
    private final int horizon;
    private final int firstUnsettledMultiXact;
    private final int minAge;
    private int xidLimit;
    private int multiXactLimit;
    private int oldestXid;
    private int oldestMultiXact;

    /** Freezes what is more than {@code minAge} before the two bounds, below which everything has ended for all. */
    Freezer(HeapSession session, int horizon, int firstUnsettledMultiXact, int minAge) {
        this.session = session;
        this.horizon = horizon;
        this.firstUnsettledMultiXact = firstUnsettledMultiXact;
        this.minAge = minAge;
        this.oldestXid = horizon;
        this.oldestMultiXact = firstUnsettledMultiXact;
        beginPage(false);
    }

    int oldestXid() {
        return oldestXid;
    }

    int oldestMultiXact() {
        return oldestMultiXact;
    }

    /** Whether xmax is a multixact that has ended for all, which PostgreSQL never leaves on a page that it vacuums. */
    boolean hasSettledMultiXact(TupleHeader tuple) {
        return tuple.xmaxIsMulti() && Xid.precedes(tuple.rawXmax(), firstUnsettledMultiXact);
    }

    /** Sets the limits for the next page: the usual ones, or those that freeze all that can be. */
    void beginPage(boolean eagerly) {
        xidLimit = horizon - (eagerly ? 0 : minAge);
        multiXactLimit = firstUnsettledMultiXact - (eagerly ? 0 : minAge);
    }

    /** Needs the exclusive page lock, and the hints of a vacuum check just made. */
    void freeze(TupleHeader tuple) {
        if (Xid.precedes(tuple.rawXmin(), xidLimit) && inserterCommitted(tuple)) {
            tuple.setFlag(XMIN_FROZEN, true);
        } else if ((tuple.bits() & XMIN_FROZEN) != XMIN_FROZEN) {
            oldestXid = Xid.older(oldestXid, tuple.rawXmin());
        }
        if (tuple.rawXmax() != Xid.NONE) {
            freezeXmax(tuple);
        }
    }

    /** For an inserter that has ended. The hint of an asynchronous commit may still be waiting for its flush. */
    private boolean inserterCommitted(TupleHeader tuple) {
        return tuple.has(XMIN_FROZEN)
                ? tuple.has(XMIN_COMMITTED)
                : session.transaction().didCommit(tuple.rawXmin());
    }

    private void freezeXmax(TupleHeader tuple) {
        int xmax = tuple.rawXmax();
        boolean isMulti = tuple.xmaxIsMulti();
        int updater = tuple.hasUpdater() ? session.visibility().updater(tuple) : Xid.NONE;
        boolean lapsed = isMulti && updater != Xid.NONE && Xid.precedes(updater, xidLimit);
        if (Xid.precedes(xmax, isMulti ? multiXactLimit : xidLimit)
                || (lapsed && !session.multiXacts().anyRunning(xmax))) {
            if (updater == Xid.NONE || !session.transaction().didCommit(updater)) {
                tuple.setXmax(Xid.NONE, XMAX_INVALID);
                tuple.setFlag(HOT_UPDATED, false);
                return;
            }
            // A dead version that a pin kept from being pruned.
            tuple.setXmax(updater, XMAX_COMMITTED | (tuple.bits() & KEYS_UPDATED));
        } else if (isMulti) {
            oldestMultiXact = Xid.older(oldestMultiXact, xmax);
        }
        oldestXid = Xid.older(oldestXid, isMulti ? updater : xmax);
    }
}
