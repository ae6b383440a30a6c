package io.tuplock.internal.coroutine;

import io.tuplock.internal.threads.Daemons;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** A coroutine on a pooled thread, which it keeps from its beginning to its end. */
final class ThreadCoroutine extends Coroutine {
    private static final Executor POOL =
            Executors.newCachedThreadPool(task -> Daemons.thread("tuplock-coroutine", task));

    private final Turn turn = new Turn();
    private boolean hasThread;

    ThreadCoroutine(CoroutineGroup group, Runnable body) {
        super(group, body);
    }

    @Override
    void enter() {
        giveTurn();
        group.driversTurn.await();
    }

    @Override
    void handOver(@Nullable Coroutine next) {
        if (next == null) {
            group.driversTurn.give();
        } else {
            ((ThreadCoroutine) next).giveTurn();
        }
        turn.await();
    }

    private void giveTurn() {
        if (hasThread) {
            turn.give();
            return;
        }
        hasThread = true;
        POOL.execute(() -> {
            runBody();
            group.driversTurn.give();
        });
    }
}
