package io.tuplock.internal.heapam;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.lmgr.LockKind;
import io.tuplock.internal.lmgr.Locker;
import io.tuplock.internal.multixact.Members;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.xact.Xid;
import io.tuplock.model.Counter;
import io.tuplock.model.LockMode;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import io.tuplock.model.WaitPolicy;
import java.util.Locale;

/** Waits for a transaction to end, by asking for the lock that it holds on its own xid. Mirrors XactLockTableWait. */
public final class XactWait {
    /** What the waiter is doing, for the context line of an error. */
    public enum Purpose {
        UPDATE("while updating tuple %s in relation \"%s\""),
        DELETE("while deleting tuple %s in relation \"%s\""),
        LOCK("while locking tuple %s in relation \"%s\""),
        LOCK_UPDATED("while locking updated version %s of tuple in relation \"%s\""),
        FETCH_UPDATED("while rechecking updated tuple %s in relation \"%s\""),
        CHECK_CONFLICT("while checking exclusion constraint on tuple %s in relation \"%s\""),
        INSERT_INDEX("while inserting index tuple %s in relation \"%s\"");

        private final String context;

        Purpose(String context) {
            this.context = context;
        }
    }

    /** How a wait for a version's holders ended. */
    enum Ending {
        ENDED,
        /** Those in the way have ended, but an update has passed others, whose locks its new version must inherit. */
        OTHERS_REMAIN,
        /** The request may not wait, and one of them is running. */
        WOULD_BLOCK
    }

    private final HeapSession session;
    private final Locker locker;
    private final Runnable countSleep = this::countSleep;
    private int tableId;
    private long tid;
    private boolean slept;

    XactWait(HeapSession session, Locker locker) {
        this.session = session;
        this.locker = locker;
    }

    /** Waits in turn for each holder that is in the way. For a multixact it mirrors MultiXactIdWait. */
    Ending awaitHolders(Holders holders, RowLockMode mode, WaitPolicy policy, Relation relation, Purpose purpose) {
        if (holders.isMulti() && policy == WaitPolicy.WAIT) {
            session.tally().count(Counter.MULTIXACT_WAIT, relation.id(), holders.tid());
        }
        Members members = holders.members();
        boolean othersRemain = false;
        for (int i = 0; i < members.size(); i++) {
            if (holders.isMulti() && !holders.isInTheWay(i, mode)) {
                // One that is running as it is passed counts, even if it ends during a later wait.
                othersRemain |=
                        purpose == Purpose.UPDATE && session.transaction().isRunning(members.xid(i));
            } else if (!await(members.xid(i), policy, relation, holders.tid(), purpose)) {
                return Ending.WOULD_BLOCK;
            }
        }
        return othersRemain ? Ending.OTHERS_REMAIN : Ending.ENDED;
    }

    /** Returns false if the transaction is still running, and the policy is not to wait. */
    public boolean await(int xid, WaitPolicy policy, Relation relation, long tid, Purpose purpose) {
        assert !session.buffers().holdsAnyLock() : "waiting with a page locked";
        assert !session.transaction().isMine(xid) : "waiting for itself";
        this.tableId = relation.id();
        this.tid = tid;
        slept = false;
        if (policy == WaitPolicy.WAIT) {
            session.tally().count(Counter.XACT_WAIT, tableId, tid);
        }
        try {
            return awaitEnd(xid, policy == WaitPolicy.WAIT);
        } catch (TuplockException e) {
            throw ErrorFields.withContext(
                    e, String.format(Locale.ROOT, purpose.context, Tid.toString(tid), relation.name()));
        }
    }

    /** For a request that would have to wait and may not: NOWAIT fails here, and SKIP LOCKED goes on without the row. */
    public static void failIfNowait(WaitPolicy policy, Relation relation) {
        if (policy == WaitPolicy.NOWAIT) {
            throw new TuplockException(
                    SqlState.LOCK_NOT_AVAILABLE,
                    "could not obtain lock on row in relation \"" + relation.name() + "\"");
        }
    }

    /** Waits for a transaction for a reason other than a row. Returns false if it is running and may not be waited for. */
    public boolean awaitEnd(int xid, boolean mayWait) {
        int level = session.transaction().level();
        // A released subtransaction has given up its own lock, but runs on until its top transaction ends.
        for (int awaited = xid;
                awaited != Xid.NONE;
                awaited = session.transaction().runningTopXid(awaited)) {
            if (!locker.acquire(LockKind.TRANSACTION, 0, awaited, LockMode.SHARE, level, mayWait, countSleep)) {
                return false;
            }
            locker.release(LockKind.TRANSACTION, 0, awaited, LockMode.SHARE);
        }
        return true;
    }

    private void countSleep() {
        if (!slept) {
            slept = true;
            session.tally().count(Counter.XACT_SLEEP, tableId, tid);
        }
    }
}
