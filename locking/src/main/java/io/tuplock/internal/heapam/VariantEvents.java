package io.tuplock.internal.heapam;

import io.tuplock.internal.lmgr.Standing;
import io.tuplock.model.TuplockException;
import io.tuplock.variant.Events;
import io.tuplock.variant.Policies;
import io.tuplock.variant.VariantRuntime;
import java.util.function.BiConsumer;

/** Tells one backend's {@link Standing}, and a variant that listens, of that backend's transactions. */
public final class VariantEvents {
    private final VariantServices services;
    private final Standing standing;
    private final Events events;

    VariantEvents(VariantServices services, Standing standing, Policies policies) {
        this.services = services;
        this.standing = standing;
        events = policies.events();
    }

    public void began() {
        standing.begin();
        tell(Events::began, false);
    }

    public void failed(Throwable cause) {
        if (cause instanceof TuplockException e && e.isRetryable()) {
            standing.expectRetry(true);
        }
    }

    public void ended(boolean committed) {
        if (committed) {
            standing.expectRetry(false);
        }
        tell(committed ? Events::committed : Events::aborted, false);
    }

    void updated() {
        tell(Events::updated, true);
    }

    private void tell(BiConsumer<Events, VariantRuntime> event, boolean underLatch) {
        if (events != Events.NONE) {
            int entered = services.enterPolicy(underLatch);
            try {
                event.accept(events, services);
            } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
                services.failLater(e);
            } finally {
                services.leavePolicy(entered);
            }
        }
    }
}
