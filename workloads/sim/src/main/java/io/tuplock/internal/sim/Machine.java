package io.tuplock.internal.sim;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.sim.Task.State;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The cores and the operating system's scheduler. A woken task takes the core that it last ran on if that is idle, or
 * else any idle one, or else joins the one run queue. It keeps the core until it sleeps or its time slice ends.
 */
final class Machine {
    private static final long END_OF_TIME = TimeUnit.DAYS.toNanos(SimConfig.MAX_DAYS);

    final Prices prices;
    final Caches caches;
    final Jitter jitter;
    /** False only to test the short cuts: every action is then played in its turn, and no code runs ahead of one. */
    final boolean takesShortCuts;

    private final Agenda agenda;
    private final Timers timers = new Timers();
    private final @Nullable Task[] onCore;
    private final BitSet idleCores = new BitSet();
    private final Queue<Task> runQueue = new ArrayDeque<>();
    private long now;

    Machine(int cores, Prices prices, long seed, boolean takesShortCuts) {
        this.takesShortCuts = takesShortCuts;
        this.prices = prices;
        caches = new Caches(cores, prices.cacheLineTransfer);
        agenda = new Agenda(cores);
        onCore = new Task[cores];
        idleCores.set(0, cores);
        jitter = new Jitter(seed);
    }

    long now() {
        return now;
    }

    /** Plays until a task's own code must run, and returns that task, or null once every core is idle. */
    @Nullable
    Task play() {
        while (true) {
            long time = agenda.firstTime();
            if (time == Agenda.NEVER) {
                return null;
            }
            if (timers.firstDeadline() <= time) {
                fireFirstTimer();
                continue;
            }
            advanceTo(time);
            Task task = Objects.requireNonNull(onCore[agenda.firstCore()]);
            if ((task.state == State.RUNNING && time < task.sliceEnd) || staysOnCore(task)) {
                if (task.act()) {
                    return task;
                }
            }
        }
    }

    private boolean staysOnCore(Task task) {
        if (task.state == State.DOZING) {
            task.state = State.ASLEEP;
            vacate(task.core);
            return false;
        }
        if (task.state == State.ROUSED) {
            task.state = State.RUNNING;
            task.waitEvent = null;
            task.account.setActivity(TimeSplit.WORK, now);
        }
        if (now >= task.sliceEnd) {
            if (!runQueue.isEmpty()) {
                enqueue(task);
                vacate(task.core);
                return false;
            }
            task.sliceEnd = sliceEnd(now);
        }
        return true;
    }

    /** Keeps a running task busy, after which it acts again. */
    void work(Task task, long ticks) {
        workUntil(task, now + jitter.nanos(ticks));
    }

    void workUntil(Task task, long time) {
        agenda.set(task.core, time);
    }

    /** Sends a running task to sleep. It acts again after {@link #rouse} or the deadline. */
    void sleep(Task task, WaitEvent event, long deadline) {
        task.state = State.DOZING;
        task.waitEvent = event;
        task.account.setActivity(event.ordinal(), now);
        setDeadline(task, deadline);
        work(task, prices.sleepCall);
    }

    void setDeadline(Task sleeper, long deadline) {
        if (deadline != Proc.NO_DEADLINE) {
            timers.set(sleeper, deadline);
        }
    }

    /** Ends a task's sleep, if it sleeps, and returns what that costs the waker. */
    long rouse(Task task) {
        if (!task.isSleeping()) {
            return 0;
        }
        boolean toIdleCore = task.state == State.ASLEEP && !idleCores.isEmpty();
        long cost = prices.wakeCall + (toIdleCore ? prices.interruptIdleCore : 0);
        endSleep(task, cost);
        return cost;
    }

    /** Ends a task's sleep, if it sleeps, for a message whose sender has paid for the call as part of its round trip. */
    void deliver(Task task) {
        if (task.isSleeping()) {
            endSleep(task, prices.interruptIdleCore);
        }
    }

    private void endSleep(Task task, long delay) {
        timers.cancel(task);
        if (task.state == State.DOZING) {
            task.state = State.ROUSED;
        } else {
            schedule(task, delay);
        }
    }

    void begin(Task task) {
        task.account.setOpen(true, now);
        schedule(task, 0);
    }

    void end(Task task) {
        task.state = State.ABSENT;
        task.account.setOpen(false, now);
        vacate(task.core);
    }

    private void schedule(Task task, long delay) {
        int core = idleCores.get(task.core) ? task.core : idleCores.nextSetBit(0);
        if (core < 0) {
            enqueue(task);
        } else {
            idleCores.clear(core);
            dispatch(task, core, delay + prices.wakeIdleCore);
        }
    }

    private void enqueue(Task task) {
        task.state = State.RUNNABLE;
        task.account.setInRunQueue(true, now);
        runQueue.add(task);
    }

    private void vacate(int core) {
        Task next = runQueue.poll();
        if (next == null) {
            onCore[core] = null;
            idleCores.set(core);
            agenda.clear(core);
        } else {
            next.account.setInRunQueue(false, now);
            dispatch(next, core, 0);
        }
    }

    private void dispatch(Task task, int core, long delay) {
        onCore[core] = task;
        task.core = core;
        task.state = State.ROUSED;
        long start = now + jitter.nanos(delay + prices.contextSwitch);
        task.sliceEnd = sliceEnd(start);
        agenda.set(core, start);
    }

    /** A slice is at least a nanosecond, so that whoever gets a core gets something done. */
    private long sliceEnd(long start) {
        return prices.timeSlice == 0 ? Long.MAX_VALUE : start + 1 + Prices.nanos(prices.timeSlice);
    }

    long firstDeadline() {
        return timers.firstDeadline();
    }

    Task firstTimed() {
        return timers.first();
    }

    void fireFirstTimer() {
        advanceTo(Math.max(now, timers.firstDeadline()));
        endSleep(timers.first(), 0);
    }

    void advanceTo(long time) {
        if (time > END_OF_TIME) {
            throw new BadInputException("the run passed the limit of " + SimConfig.MAX_DAYS + " days of virtual time");
        }
        now = time;
    }
}
