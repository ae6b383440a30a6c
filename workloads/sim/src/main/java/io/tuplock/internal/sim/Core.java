package io.tuplock.internal.sim;

import org.jspecify.annotations.Nullable;

/** One core, as the {@link Machine} sees it. */
final class Core {
    static final long NEVER = Long.MAX_VALUE;

    private static final int REMEMBERED = 64;

    final int number;
    final RunQueue queue;

    /** The sum of the loads of the tasks that are here, or were here last. */
    final LoadAverage load = new LoadAverage();

    /** How many such tasks have not ended. */
    int residents;

    @Nullable
    Task running;

    /** When the running task is to be interrupted, for a task that has been woken or because its slice is over. */
    long interruptAt = NEVER;

    private long chargedUntil;
    /** The tasks that have had this core, the latest first. */
    private final @Nullable Task[] recent = new Task[REMEMBERED];

    Core(int number, Prices prices) {
        this.number = number;
        queue = new RunQueue(prices.timeSliceNanos, prices.sleeperCreditNanos);
    }

    /** Notes that a task has the core, and returns how many others have had it since the task last did. */
    int admit(Task task) {
        Task displaced = task;
        int others = 0;
        for (; others < REMEMBERED; others++) {
            Task next = recent[others];
            recent[others] = displaced;
            if (next == task || next == null) {
                break;
            }
            displaced = next;
        }
        return others;
    }

    /** Brings the running task's virtual runtime up to date. */
    void charge(long now) {
        if (running != null) {
            queue.charge(running, now - chargedUntil);
        }
        chargedUntil = now;
    }
}
