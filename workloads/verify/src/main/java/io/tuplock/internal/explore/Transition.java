package io.tuplock.internal.explore;

import org.jspecify.annotations.Nullable;

/** What one backend did from one stop to its next, and the choice that let it. Sets of backends are bit masks. */
public final class Transition {
    static final int NOBODY = -1;

    /** Who could have gone here. */
    final int enabled;

    /** Who ran last, if it could go on: choosing another is a preemption. */
    final int running;

    /** Whether all were asleep, so that {@link #enabled} holds those whose timer may fire. */
    final boolean allSleep;

    /** Whether it begins with a timer that waited for all to sleep. */
    boolean isTimeout;

    /** How many transitions of the fine grain it stands for. */
    int steps = 1;

    final Footprint footprint = new Footprint();

    int proc = NOBODY;
    Stop stop = Stop.STATEMENT;

    @Nullable
    Hold heldAtStart;

    /** For a return from a park, the transition without whose wake it could not have happened. */
    int waker = NOBODY;

    Transition(int enabled, int running, boolean allSleep) {
        this.enabled = enabled;
        this.running = running;
        this.allSleep = allSleep;
    }

    /** The backend, numbered in the order of starting. */
    public int proc() {
        return proc;
    }

    public Stop stop() {
        return stop;
    }

    public boolean isTimeout() {
        return isTimeout;
    }

    boolean allows(int candidate) {
        return (enabled >>> candidate & 1) != 0;
    }

    /** The choice among {@code candidates} that costs no preemption, if there is one. */
    int calmest(int candidates) {
        if (candidates == 0) {
            return NOBODY;
        }
        return running != NOBODY && (candidates >>> running & 1) != 0
                ? running
                : Integer.numberOfTrailingZeros(candidates);
    }
}
