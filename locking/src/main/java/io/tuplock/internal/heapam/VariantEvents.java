package io.tuplock.internal.heapam;

import io.tuplock.internal.lmgr.Standing;
import io.tuplock.model.TuplockException;
import io.tuplock.variant.Events;
import io.tuplock.variant.Policies;
import io.tuplock.variant.VariantRuntime;
import java.util.function.BiConsumer;

/** Tells a variant of one backend's transactions, and keeps their ages. For PostgreSQL's policies it does nothing. */
public final class VariantEvents {
    private final VariantServices services;
    private final Standing standing;
    private final Events events;
    private final boolean keepsAges;

    VariantEvents(VariantServices services, Standing standing, Policies policies) {
        this.services = services;
        this.standing = standing;
        events = policies.events();
        Policies postgres = Policies.postgres();
        keepsAges = events != postgres.events()
                || policies.waiting() != postgres.waiting()
                || policies.granting() != postgres.granting()
                || policies.waking() != postgres.waking();
    }

    public void began() {
        if (keepsAges) {
            standing.begin();
            tell(Events::began, false);
        }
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

    boolean keepsAges() {
        return keepsAges;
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
