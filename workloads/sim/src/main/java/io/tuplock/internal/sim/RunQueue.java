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
    private final long sleeperCredit;
    /** The running task and the delayed ones among them. */
    private final List<Task> members = new ArrayList<>();

    /** Each times its task's weight. */
    private long sumOfRuntimes;

    private long weights;
    private int delayed;

    RunQueue(long slice, long sleeperCredit) {
        this.sleeperCredit = sleeperCredit;
        this.slice = slice;
    }

    /** How many tasks run here or want to. */
    int load() {
        return members.size() - delayed;
    }

    /** Credits the running task with time on the core. */
    void charge(Task task, long nanos) {
        long virtual = virtual(task, nanos);
        task.virtualRuntime += virtual;
        sumOfRuntimes += virtual * task.weight;
        if (task.virtualRuntime >= task.virtualDeadline) {
            task.virtualDeadline = task.virtualRuntime + virtual(task, slice);
        }
    }

    /** What is left of a task's slice, on the clock. */
    long sliceLeft(Task task) {
        return -Math.floorDiv((task.virtualRuntime - task.virtualDeadline) * task.weight, Task.FULL_WEIGHT);
    }

    private static long virtual(Task task, long nanos) {
        return task.weight == Task.FULL_WEIGHT ? nanos : nanos * Task.FULL_WEIGHT / task.weight;
    }

    void add(Task task) {
        if (task.delayed) {
            task.delayed = false;
            delayed--;
            if (sumOfRuntimes / weights - task.virtualRuntime <= virtual(task, sleeperCredit)) {
                return;
            }
            removeDelayed(task);
        }
        // Joining moves the mean towards the newcomer, so it starts further off than its lag.
        task.virtualRuntime = weights == 0 ? 0 : (sumOfRuntimes - task.lag * (weights + task.weight)) / weights;
        task.virtualDeadline = task.virtualRuntime + virtual(task, slice);
        members.add(task);
        sumOfRuntimes += task.virtualRuntime * task.weight;
        weights += task.weight;
    }

    void remove(Task task) {
        long most = virtual(task, 2 * slice);
        task.lag = Math.max(-most, Math.min(most, sumOfRuntimes / weights - task.virtualRuntime));
        members.remove(task);
        sumOfRuntimes -= task.virtualRuntime * task.weight;
        weights -= task.weight;
    }

    private void removeDelayed(Task task) {
        remove(task);
        task.lag = Math.min(task.lag, virtual(task, sleeperCredit));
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
            removeDelayed(best);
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
        return task.virtualRuntime * weights <= sumOfRuntimes;
    }
}
