package io.tuplock.internal.coroutine;

import org.jspecify.annotations.Nullable;

/** A coroutine that runs on its driver's thread, and keeps its frames on the heap while suspended. */
final class ContinuationCoroutine extends Coroutine {
    private final Object continuation = Continuations.create(this::runBody);

    ContinuationCoroutine(CoroutineGroup group, Runnable body) {
        super(group, body);
    }

    @Override
    void enter() {
        for (ContinuationCoroutine next = this; next != null; next = group.successor) {
            group.successor = null;
            Continuations.run(next.continuation);
        }
    }

    @Override
    void handOver(@Nullable Coroutine next) {
        group.successor = (ContinuationCoroutine) next;
        Continuations.yieldCurrent();
    }
}
