package io.tuplock.internal.lmgr;

import java.util.concurrent.TimeUnit;

/** One backend's deadlock_timeout, lock_timeout and statement_timeout. For the last two, 0 means none. */
public final class Timeouts {
    public long deadlockNanos = TimeUnit.SECONDS.toNanos(1);
    public long lockNanos;
    public long statementNanos;
}
