package io.tuplock.internal.coroutine;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Where one thread waits for its turn. What the giver wrote before is visible to it after. */
final class Turn {
    private volatile boolean given;
    private volatile @Nullable Thread waiter;

    void give() {
        given = true;
        LockSupport.unpark(waiter);
    }

    /** Two must never run at once, so an interrupt cannot end the wait. It is kept for later. */
    void await() {
        // Publishing the thread before reading the flag pairs with give, which does the two the other way round.
        waiter = Thread.currentThread();
        boolean interrupted = false;
        while (!given) {
            LockSupport.park(this);
            interrupted |= Thread.interrupted();
        }
        given = false;
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
