package io.tuplock.internal.sim;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The tasks that share one core, and who is next: earliest eligible virtual deadline first, as in Linux since 6.12.
 *
 * <p>A task's virtual runtime grows as it runs. It is <i>eligible</i> while that is no more than the queue's mean, and its
 * <i>lag</i> is the difference, which it keeps while it sleeps. One that falls asleep with more than its share stays in
 * the queue, <i>delayed</i>, until the others have caught up.
 */
final class RunQueue {
    private final long slice;
    /** The running task and the delayed ones among them. */
    private final List<Task> members = new ArrayList<>();

    private long sumOfRuntimes;
    private int delayed;

    RunQueue(long slice) {
        this.slice = slice;
    }

    /** How many tasks run here or want to. */
    int load() {
        return members.size() - delayed;
    }

    /** Credits the running task with time on the core. */
    void charge(Task task, long nanos) {
        task.virtualRuntime += nanos;
        sumOfRuntimes += nanos;
        if (task.virtualRuntime >= task.virtualDeadline) {
            task.virtualDeadline = task.virtualRuntime + slice;
        }
    }

    void add(Task task) {
        if (task.delayed) {
            task.delayed = false;
            delayed--;
            if (!isEligible(task)) {
                return;
            }
            remove(task);
            task.lag = 0;
        }
        int others = members.size();
        // Joining moves the mean towards the newcomer, so it starts further off than its lag.
        task.virtualRuntime = others == 0 ? 0 : (sumOfRuntimes - task.lag * (others + 1)) / others;
        task.virtualDeadline = task.virtualRuntime + slice;
        members.add(task);
        sumOfRuntimes += task.virtualRuntime;
    }

    void remove(Task task) {
        task.lag = Math.max(-2 * slice, Math.min(2 * slice, sumOfRuntimes / members.size() - task.virtualRuntime));
        members.remove(task);
        sumOfRuntimes -= task.virtualRuntime;
    }

    void fallAsleep(Task task) {
        if (isEligible(task)) {
            remove(task);
        } else {
            task.delayed = true;
            delayed++;
        }
    }

    /** Who is to run now, if anyone. */
    @Nullable
    Task pick() {
        Task best = best();
        while (best != null && best.delayed) {
            best.delayed = false;
            delayed--;
            remove(best);
            best.lag = 0;
            best = best();
        }
        return best;
    }

    /** The running task keeps the core for its slice, unless it has had more than its share. */
    boolean preempts(Task woken, Task running) {
        return !isEligible(running) && best() == woken;
    }

    /** A task that waits for this core, and has not run since {@code time}. */
    @Nullable
    Task waitingSince(long time) {
        for (int i = 0; i < members.size(); i++) {
            Task task = members.get(i);
            if (task.state == Task.State.RUNNABLE && task.leftCoreAt <= time) {
                return task;
            }
        }
        return null;
    }

    private @Nullable Task best() {
        Task best = null;
        for (int i = 0; i < members.size(); i++) {
            Task task = members.get(i);
            if (isEligible(task) && (best == null || task.virtualDeadline < best.virtualDeadline)) {
                best = task;
            }
        }
        return best;
    }

    private boolean isEligible(Task task) {
        return task.virtualRuntime * members.size() <= sumOfRuntimes;
    }
}
