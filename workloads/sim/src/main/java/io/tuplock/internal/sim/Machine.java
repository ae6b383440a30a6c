package io.tuplock.internal.sim;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.sim.Task.State;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The cores and the operating system's scheduler, which follows Linux's. Each core has a {@link RunQueue}. A woken task
 * takes an idle core if there is one. If not, it joins the queue of its last core or of its waker's, and may take that
 * core from the task that is on it, in the middle of any work.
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
    private final Core[] cores;
    private final CoreChooser chooser;
    /** The cores that somebody waits for. */
    private final BitSet crowdedCores = new BitSet();
    /** The core whose task is acting, and so is the waker of whoever is woken. */
    private int acting;

    private long switches;
    private long now;

    Machine(int cores, Prices prices, long seed, boolean takesShortCuts) {
        this.takesShortCuts = takesShortCuts;
        this.prices = prices;
        caches = new Caches(cores, prices.cacheLineTransfer, prices.cacheLineOverlapped);
        agenda = new Agenda(cores);
        this.cores = new Core[cores];
        Arrays.setAll(this.cores, number -> new Core(number, prices));
        chooser = new CoreChooser(this.cores);
        jitter = new Jitter(seed);
    }

    long now() {
        return now;
    }

    /** Context switches so far. As in vmstat, those to and from an idle core count. */
    long switches() {
        return switches;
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
            acting = agenda.firstCore();
            Core core = cores[acting];
            Task task = Objects.requireNonNull(core.running);
            if (((task.state == State.RUNNING && time < core.interruptAt) || mayAct(task, core)) && task.act()) {
                return task;
            }
        }
    }

    private boolean mayAct(Task task, Core core) {
        if (task.state == State.DOZING) {
            task.state = State.ASLEEP;
            core.charge(now);
            core.queue.fallAsleep(task);
            addLoad(task, -task.weight);
            vacate(task, core);
            return false;
        }
        if (task.state == State.ROUSED) {
            task.state = State.RUNNING;
            task.waitEvent = null;
            task.account.setActivity(TimeSplit.WORK, now);
            task.workEnd = now + task.workLeft;
            task.workLeft = 0;
        }
        if (now >= core.interruptAt) {
            core.charge(now);
            if (core.queue.pick() != task) {
                preempt(task, core);
                return false;
            }
            core.interruptAt = sliceEnd(task, core, now);
        }
        workUntil(task, task.workEnd);
        return task.workEnd == now;
    }

    private void preempt(Task task, Core core) {
        task.beforePreemption();
        task.workLeft = task.workEnd - now;
        task.state = State.RUNNABLE;
        task.account.setInRunQueue(true, now);
        boolean sliceIsOver = core.queue.sliceLeft(task) >= prices.timeSliceNanos;
        vacate(task, core);
        if (sliceIsOver) {
            balance(task, core);
        }
    }

    /** Keeps a running task busy, after which it acts again. */
    void work(Task task, long ticks) {
        workUntil(task, now + task.warmth.spend(jitter.nanos(ticks)));
    }

    /** A task that is on its way into the kernel or out of it is not interrupted. */
    void workUntil(Task task, long time) {
        task.workEnd = time;
        long interruptAt = task.state == State.RUNNING ? Math.max(now, cores[task.core].interruptAt) : Core.NEVER;
        agenda.set(task.core, Math.min(time, interruptAt));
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
        return prices.wakeCall + endSleep(task, waker(task), false, prices.wakeCall);
    }

    /** The same for a message, whose sender has paid for the call as part of its round trip. */
    long deliver(Task task) {
        return task.isSleeping() ? endSleep(task, waker(task), true, 0) : 0;
    }

    private Task waker(Task woken) {
        Task waker = Objects.requireNonNullElse(cores[acting].running, woken);
        waker.noteWakee(woken);
        return waker;
    }

    /** Returns what it costs to interrupt another core, if need be. A task that a timer wakes is its own waker. */
    private long endSleep(Task task, Task waker, boolean bySocket, long delay) {
        timers.cancel(task);
        if (task.state == State.DOZING) {
            task.state = State.ROUSED;
            return 0;
        }
        Core core = chooser.choose(task, waker, bySocket, now);
        long interrupt = waker != task && waker.core != core.number ? prices.interruptIdleCore : 0;
        addLoad(task, task.weight);
        return schedule(task, core, delay + interrupt) ? interrupt : 0;
    }

    private void addLoad(Task task, long change) {
        task.load.step(change, now);
        cores[task.core].load.step(change, now);
    }

    /** Gives a new task its first core. */
    void settle(Task task) {
        task.core = chooser.fewestResidents().number;
        cores[task.core].residents++;
    }

    /** The task must want a core. */
    private void move(Task task, Core to) {
        Core from = cores[task.core];
        if (from != to) {
            double past = task.load.at(now);
            from.load.step(-task.weight, now);
            from.load.inherit(-past, now);
            from.residents--;
            to.load.step(task.weight, now);
            to.load.inherit(past, now);
            to.residents++;
            task.core = to.number;
        }
    }

    void begin(Task task) {
        task.account.setOpen(true, now);
        task.leftCoreAt = now;
        task.lag = 0;
        if (task.ranOn == null) {
            settle(task);
        } else {
            cores[task.core].residents++;
        }
        addLoad(task, task.weight);
        schedule(task, chooser.choose(task, task, false, now), 0);
    }

    void end(Task task) {
        task.state = State.ABSENT;
        task.account.setOpen(false, now);
        Core core = cores[task.core];
        core.charge(now);
        core.queue.remove(task);
        addLoad(task, -task.weight);
        core.residents--;
        vacate(task, core);
    }

    /** Returns whether the core has to be interrupted for it. */
    private boolean schedule(Task task, Core core, long delay) {
        core.charge(now);
        core.queue.add(task);
        move(task, core);
        Task running = core.running;
        if (running == null) {
            dispatch(task, core, delay + prices.wakeIdleCore);
            return true;
        }
        task.state = State.RUNNABLE;
        task.account.setInRunQueue(true, now);
        crowdedCores.set(core.number);
        boolean preempts = prices.timeSliceNanos > 0 && core.queue.preempts(task, running);
        long interruptAt = preempts ? now + Prices.nanos(delay) : sliceEnd(running, core, now);
        if (interruptAt >= core.interruptAt) {
            return false;
        }
        core.interruptAt = interruptAt;
        workUntil(running, running.workEnd);
        return preempts;
    }

    private void vacate(Task leaving, Core core) {
        leaving.leftCoreAt = now;
        core.running = null;
        Task next = core.queue.pick();
        if (next == null) {
            next = steal(core);
        }
        if (next == null) {
            switches++;
            chooser.setIdle(core, true, now);
            agenda.clear(core.number);
            return;
        }
        next.account.setInRunQueue(false, now);
        dispatch(next, core, 0);
    }

    /** A core with nothing to do takes a task that waits elsewhere, unless that one's caches are still warm there. */
    private @Nullable Task steal(Core thief) {
        for (int number = crowdedCores.nextSetBit(0); number >= 0; number = crowdedCores.nextSetBit(number + 1)) {
            Task task = cores[number].queue.waitingSince(now - prices.migrationNanos);
            if (task != null) {
                leaveQueue(task, cores[number]);
                thief.queue.add(task);
                move(task, thief);
                return task;
            }
        }
        return null;
    }

    /** Stands in for the periodic balancing, without which tasks that never sleep would never find an idle core. */
    private void balance(Task waiting, Core core) {
        if (!chooser.idle.isEmpty()) {
            leaveQueue(waiting, core);
            waiting.account.setInRunQueue(false, now);
            schedule(waiting, cores[chooser.idle.nextSetBit(0)], 0);
        }
    }

    private void leaveQueue(Task task, Core core) {
        core.charge(now);
        core.queue.remove(task);
        crowdedCores.set(core.number, core.queue.load() > 1);
    }

    private void dispatch(Task task, Core core, long delay) {
        switches++;
        core.charge(now);
        core.running = task;
        chooser.setIdle(core, false, now);
        crowdedCores.set(core.number, core.queue.load() > 1);
        task.state = State.ROUSED;
        task.warmth.comeBack(core.admit(task), task.ranOn != null && task.ranOn != core);
        task.ranOn = core;
        long start = now + jitter.nanos(delay) + task.warmth.spend(jitter.nanos(prices.contextSwitch));
        core.interruptAt = sliceEnd(task, core, start);
        workUntil(task, start);
    }

    /** What is left of a slice is at least a nanosecond, so that whoever gets a core gets something done. */
    private long sliceEnd(Task task, Core core, long from) {
        return prices.timeSliceNanos == 0 || core.queue.load() == 1 ? Core.NEVER : from + core.queue.sliceLeft(task);
    }

    long firstDeadline() {
        return timers.firstDeadline();
    }

    Task firstTimed() {
        return timers.first();
    }

    void fireFirstTimer() {
        advanceTo(Math.max(now, timers.firstDeadline()));
        endSleep(timers.first(), timers.first(), false, 0);
    }

    void advanceTo(long time) {
        if (time > END_OF_TIME) {
            throw new BadInputException("the run passed the limit of " + SimConfig.MAX_DAYS + " days of virtual time");
        }
        now = time;
    }
}
