package io.tuplock.variant;

import io.tuplock.model.LockMode;

/** A request for a heavyweight lock that had to queue. Valid only during the call that it is passed to. */
public interface LockRequest {
    /**
     * The locktype of pg_locks: {@code tuple}, {@code transactionid}, {@code relation}, {@code advisory}, {@code
     * spectoken}, or {@code userlock} for a lock of the variant's own.
     */
    String lockType();

    /** Whether it is for one of the locks behind which rows are waited for: a tuple lock, an xid or the variant's own. */
    boolean isForRow();

    /** The mode asked for. Those who wait for a transaction ask for its xid in share mode. */
    LockMode mode();

    /** Who asks. */
    Contender transaction();
}
