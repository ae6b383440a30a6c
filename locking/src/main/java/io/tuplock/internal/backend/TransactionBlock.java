package io.tuplock.internal.backend;

import io.tuplock.internal.heapam.VariantEvents;
import io.tuplock.internal.heapam.VariantServices;
import io.tuplock.internal.lmgr.LockKind;
import io.tuplock.internal.lmgr.Locker;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.internal.xact.Transaction;
import io.tuplock.internal.xact.Xid;
import io.tuplock.model.Counter;
import io.tuplock.model.Isolation;
import io.tuplock.model.LockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import io.tuplock.variant.Commit;
import java.util.ArrayList;
import java.util.List;

/**
 * BEGIN, COMMIT, ROLLBACK and savepoints. An error aborts the innermost (sub)transaction at once, so its waiters wake
 * then; the block stays FAILED until the client rolls back.
 */
public final class TransactionBlock {
    public enum State {
        IDLE,
        ACTIVE,
        FAILED
    }

    private final HeapSession session;
    private final Transaction transaction;
    private final Locker locker;
    private final VariantEvents events;
    private final Committer committer;
    /** Savepoint i began level i + 1. In a failed block the last one's level has already ended. */
    private final List<String> savepoints = new ArrayList<>();

    private TransactionListener listener = (level, committed) -> {};
    private State state = State.IDLE;
    private Isolation isolation = Isolation.READ_COMMITTED;
    private boolean hasQueried;
    private boolean synchronousCommit = true;
    private boolean changedCatalog;
    /** Whether the outcome has been recorded, whatever is thrown after that. */
    private boolean hasEnded;

    TransactionBlock(HeapSession session, Locker locker, Commit policy, VariantServices services) {
        this.session = session;
        this.transaction = session.transaction();
        this.locker = locker;
        events = services.events();
        committer = new Committer(session, policy, services, () -> afterEnd(true));
    }

    /** Sets synchronous_commit. What counts for a transaction is the value when it commits. */
    public void setSynchronousCommit(boolean on) {
        synchronousCommit = on;
    }

    /** Logs a change to the catalog. The transaction is then flushed before it is visible, whatever else is set. */
    public void logCatalogChange() {
        transaction.currentXid();
        session.log().insert();
        changedCatalog = true;
    }

    /** Adds a listener, which hears before the earlier ones: those may let other backends run. */
    public void listen(TransactionListener added) {
        TransactionListener earlier = listener;
        listener = (level, committed) -> {
            added.ended(level, committed);
            earlier.ended(level, committed);
        };
    }

    public State state() {
        return state;
    }

    public Isolation isolation() {
        return isolation;
    }

    public void begin(Isolation isolation) {
        if (state != State.IDLE) {
            requireActive();
            throw new TuplockException(SqlState.ACTIVE_SQL_TRANSACTION, "there is already a transaction in progress");
        }
        this.isolation = isolation;
        state = State.ACTIVE;
        hasQueried = false;
        events.began();
    }

    public void setIsolation(Isolation isolation) {
        requireActive();
        if (isolation != this.isolation && (hasQueried || !savepoints.isEmpty())) {
            throw new TuplockException(
                    SqlState.ACTIVE_SQL_TRANSACTION,
                    "SET TRANSACTION ISOLATION LEVEL must "
                            + (hasQueried ? "be called before any query" : "not be called in a subtransaction"));
        }
        this.isolation = isolation;
    }

    /** Returns false if the block had failed, and so was rolled back. Outside a block it does nothing. */
    public boolean commit() {
        boolean failed = state == State.FAILED;
        leave(!failed);
        return !failed;
    }

    public void rollback() {
        leave(false);
    }

    public void savepoint(String name) {
        requireBlock("SAVEPOINT");
        requireActive();
        transaction.beginSubtransaction();
        savepoints.add(name);
    }

    public void releaseSavepoint(String name) {
        requireBlock("RELEASE SAVEPOINT");
        requireActive();
        int index = indexOf(name);
        for (int level = transaction.level(); level > index; level--) {
            int xid = transaction.commitSubtransaction();
            listener.ended(level, true);
            if (xid != Xid.NONE) {
                locker.release(LockKind.TRANSACTION, 0, xid, LockMode.EXCLUSIVE);
            }
            locker.passToParent(level);
        }
        savepoints.subList(index, savepoints.size()).clear();
    }

    public void rollbackToSavepoint(String name) {
        requireBlock("ROLLBACK TO SAVEPOINT");
        int index = indexOf(name);
        while (transaction.level() > index) {
            abortSubtransaction();
        }
        savepoints.subList(index + 1, savepoints.size()).clear();
        transaction.beginSubtransaction();
        state = State.ACTIVE;
    }

    /** Throws 25P02 in a failed block. */
    public void requireActive() {
        if (state == State.FAILED) {
            throw new TuplockException(
                    SqlState.IN_FAILED_SQL_TRANSACTION,
                    "current transaction is aborted, commands ignored until end of transaction block");
        }
        if (state == State.IDLE) {
            throw new IllegalStateException("no transaction has begun");
        }
    }

    /** Notes that a snapshot is being taken, and says whether it is the transaction's first. */
    boolean startQuery() {
        boolean first = !hasQueried;
        hasQueried = true;
        return first;
    }

    void fail() {
        if (state == State.ACTIVE) {
            state = State.FAILED;
            if (savepoints.isEmpty()) {
                endTop(false);
            } else {
                abortSubtransaction();
            }
        }
    }

    private void leave(boolean commit) {
        try {
            if (state == State.ACTIVE || !savepoints.isEmpty()) {
                endTop(commit);
            }
        } finally {
            savepoints.clear();
            state = State.IDLE;
        }
    }

    private void endTop(boolean commit) {
        assert !session.buffers().holdsAnyLock() : "a transaction may sleep as it ends, so it must hold no page lock";
        session.proc().charge(Step.TRANSACTION);
        if (transaction.topXid() != Xid.NONE) {
            session.proc().beforeEndOfXid();
        }
        hasEnded = false;
        try {
            if (commit) {
                committer.commit(synchronousCommit, changedCatalog);
            } else {
                transaction.end(false);
                afterEnd(false);
            }
        } finally {
            if (hasEnded) {
                events.ended(commit);
            }
        }
    }

    /** The outcome is recorded by now, so that whoever is woken here finds it. */
    private void afterEnd(boolean commit) {
        hasEnded = true;
        changedCatalog = false;
        session.tally().count(commit ? Counter.COMMITS : Counter.ROLLBACKS);
        listener.ended(0, commit);
        locker.releaseFrom(0);
    }

    private void abortSubtransaction() {
        int level = transaction.level();
        transaction.abortSubtransaction();
        listener.ended(level, false);
        locker.releaseFrom(level);
    }

    private void requireBlock(String command) {
        if (state == State.IDLE) {
            throw new TuplockException(
                    SqlState.NO_ACTIVE_SQL_TRANSACTION, command + " can only be used in transaction blocks");
        }
    }

    private int indexOf(String savepoint) {
        int index = savepoints.lastIndexOf(savepoint);
        if (index < 0) {
            throw new TuplockException(
                    SqlState.INVALID_SAVEPOINT_SPECIFICATION, "savepoint \"" + savepoint + "\" does not exist");
        }
        return index;
    }
}
