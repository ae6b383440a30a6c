package io.tuplock.internal.backend;

import static io.tuplock.internal.wal.WriteAheadLog.NONE;

import io.tuplock.internal.lmgr.PolicyCalls;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.internal.wal.BackendLog;
import io.tuplock.internal.xact.Transaction;
import io.tuplock.internal.xact.XactStatus;
import io.tuplock.internal.xact.Xid;
import io.tuplock.variant.Commit;
import io.tuplock.variant.VariantRuntime;

/** One backend's commits, with their steps in the order that the variant chooses. Mirrors RecordTransactionCommit. */
final class Committer implements Commit.Steps {
    private enum Stage {
        IDLE,
        LOCKED,
        RELEASED,
        RELEASED_EARLY
    }

    private final Transaction transaction;
    private final BackendLog log;
    private final Commit policy;
    private final PolicyCalls calls;
    private final Runnable releaseLocks;
    private final DurabilityCheck check;

    private Stage stage = Stage.IDLE;
    private long ownRecord;
    /** The commit record, if it is left to the WAL writer. */
    private long asynchronousRecord;

    private long latestSeen;
    /** Whether a variant's own policy is running. PostgreSQL's needs no guard, and pays for none. */
    private boolean inPolicy;

    private int entered;

    Committer(HeapSession session, Commit policy, PolicyCalls calls, Runnable releaseLocks) {
        this.transaction = session.transaction();
        this.log = session.log();
        this.policy = policy;
        this.calls = calls;
        this.releaseLocks = releaseLocks;
        check = new DurabilityCheck(session.proc(), log);
    }

    /**
     * Whatever the policy throws, the transaction has committed and its locks are gone.
     *
     * @param changedCatalog the catalog is not read through the commit log, so such a commit is never visible early
     */
    void commit(boolean synchronous, boolean changedCatalog) {
        assert stage == Stage.IDLE : "a commit inside a commit";
        long record = transaction.topXid() == Xid.NONE ? NONE : log.insertCommit();
        ownRecord = synchronous || changedCatalog ? record : NONE;
        asynchronousRecord = ownRecord == NONE ? record : NONE;
        latestSeen = transaction.latestSeen();
        if (asynchronousRecord != NONE) {
            log.leaveToWriter();
        }
        if (changedCatalog) {
            log.flush(ownRecord);
        }
        stage = Stage.LOCKED;
        enterPolicy();
        try {
            policy.commit(this);
        } finally {
            leavePolicy();
            finish();
        }
        check.beforeAnswer(ownRecord, latestSeen);
    }

    @Override
    public VariantRuntime runtime() {
        return calls;
    }

    @Override
    public long ownRecord() {
        requireInCall();
        return ownRecord;
    }

    @Override
    public long latestSeen() {
        requireInCall();
        return latestSeen;
    }

    @Override
    public long endOfLog() {
        requireInCall();
        return log.end();
    }

    @Override
    public void flush(long position) {
        requireMayWait();
        if (position != NONE) {
            if (position > ownRecord && position > log.end()) {
                throw new IllegalArgumentException("the log ends at " + log.end() + ", before " + position);
            }
            log.flush(position);
        }
    }

    @Override
    public void release() {
        requireMayWait();
        leavePolicy(); // The transaction's listeners are no part of the policy, and are not held to its limits.
        try {
            releaseOnce();
        } finally {
            enterPolicy();
        }
    }

    private void releaseOnce() {
        if (stage != Stage.LOCKED) {
            return;
        }
        // Whoever sees this commit sees what it was worked out from, and so needs all that it needs.
        long needed = Math.max(ownRecord, latestSeen);
        if (transaction.topXid() != Xid.NONE && !log.isFlushed(needed)) {
            stage = Stage.RELEASED_EARLY;
            transaction.end(XactStatus.EARLY, needed);
        } else {
            stage = Stage.RELEASED;
            transaction.end(lastingStatus(), asynchronousRecord);
        }
        releaseLocks.run();
    }

    private void finish() {
        releaseOnce();
        if (stage == Stage.RELEASED_EARLY) {
            transaction.settleEarlyCommit(lastingStatus(), asynchronousRecord);
        }
        stage = Stage.IDLE;
    }

    private XactStatus lastingStatus() {
        return asynchronousRecord == NONE ? XactStatus.COMMITTED : XactStatus.ASYNCHRONOUS;
    }

    private void enterPolicy() {
        if (policy != Commit.POSTGRES) {
            entered = calls.enterPolicy(false);
            inPolicy = true;
        }
    }

    private void leavePolicy() {
        if (inPolicy) {
            inPolicy = false;
            calls.leavePolicy(entered);
        }
    }

    private void requireInCall() {
        if (inPolicy) {
            calls.requireInCall();
        } else if (policy != Commit.POSTGRES) {
            throw new IllegalStateException(
                    "a policy may use a commit's steps only inside the call that it was passed to");
        }
    }

    private void requireMayWait() {
        requireInCall();
        if (inPolicy) {
            calls.requireNoLatch();
        }
    }
}
