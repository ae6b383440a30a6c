package io.tuplock.internal.runtime;

import org.jspecify.annotations.Nullable;

/**
 * The sleepers of one {@link Latch}, and whom a release wakes, for every runtime in which latches are slept on. Mirrors
 * LWLockWakeup. Nobody is handed the latch, which would stall everyone until that backend got a core: those woken
 * compete with newcomers.
 *
 * <p>The queue runs through the backends' own places, so a wait allocates nothing. Its owner serializes the calls.
 */
public final class LatchQueue<B> {
    /** Where one backend stands: in a queue, or among those that one release wakes. */
    public static final class Place<B> {
        private final B backend;
        private boolean exclusive;
        private @Nullable Place<B> next;

        public Place(B backend) {
            this.backend = backend;
        }

        /** Who is woken after this backend. Read it before waking this one, which may then join another queue. */
        public @Nullable B nextToWake() {
            return next == null ? null : next.backend;
        }
    }

    private @Nullable Place<B> head;
    private @Nullable Place<B> tail;
    /** LW_FLAG_RELEASE_OK: once sleepers have been woken, no more are until one of them has tried again. */
    private boolean mayWake = true;

    public boolean isEmpty() {
        return head == null;
    }

    /** Whether a release that leaves the latch free would wake anyone. */
    public boolean awaitsRelease() {
        return mayWake && head != null;
    }

    public void add(Place<B> place, boolean exclusive) {
        assert place != tail : "already queued";
        place.exclusive = exclusive;
        place.next = null;
        if (tail == null) {
            head = place;
        } else {
            tail.next = place;
        }
        tail = place;
    }

    /** Called by a backend that was woken, before it tries for the latch again. */
    public void sleeperRetries() {
        mayWake = true;
    }

    /**
     * For a latch that has become free: takes out the first sleeper, and with a shared one every other shared one,
     * wherever it stands.
     *
     * @return the first of them, from whom {@link Place#nextToWake} leads to the rest; or null
     */
    public @Nullable B takeThoseToWake() {
        Place<B> first = head;
        if (first == null || !mayWake) {
            return null;
        }
        mayWake = false;
        Place<B> last = first;
        if (first.exclusive) {
            head = first.next;
            tail = head == null ? null : tail;
        } else {
            head = null;
            tail = null;
            for (Place<B> place = first.next, next; place != null; place = next) {
                next = place.next;
                if (place.exclusive) {
                    add(place, true);
                } else {
                    last.next = place;
                    last = place;
                }
            }
        }
        last.next = null;
        return first.backend;
    }
}
