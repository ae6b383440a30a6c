package io.tuplock.internal.sim;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.sim.Task.State;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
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
    private final BitSet idleCores = new BitSet();
    /** The cores that somebody waits for. */
    private final BitSet crowdedCores = new BitSet();
    /** The core whose task is acting, and so is the waker of whoever is woken. */
    private int acting;

    private long switches;
    private long now;

    Machine(int cores, Prices prices, long seed, boolean takesShortCuts) {
        this.takesShortCuts = takesShortCuts;
        this.prices = prices;
        caches = new Caches(cores, prices.cacheLineTransfer);
        agenda = new Agenda(cores);
        this.cores = new Core[cores];
        Arrays.setAll(this.cores, number -> new Core(number, prices.timeSliceNanos));
        idleCores.set(0, cores);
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
        boolean sliceIsOver = task.virtualDeadline - task.virtualRuntime == prices.timeSliceNanos;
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
        boolean toIdleCore = task.state == State.ASLEEP && !task.delayed && !idleCores.isEmpty();
        long cost = prices.wakeCall + (toIdleCore ? prices.interruptIdleCore : 0);
        endSleep(task, acting, cost);
        return cost;
    }

    /** Ends a task's sleep, if it sleeps, for a message whose sender has paid for the call as part of its round trip. */
    void deliver(Task task) {
        if (task.isSleeping()) {
            endSleep(task, acting, idleCores.isEmpty() || task.delayed ? 0 : prices.interruptIdleCore);
        }
    }

    private void endSleep(Task task, int waker, long delay) {
        timers.cancel(task);
        if (task.state == State.DOZING) {
            task.state = State.ROUSED;
        } else {
            schedule(task, waker, delay);
        }
    }

    void begin(Task task) {
        task.account.setOpen(true, now);
        task.leftCoreAt = now;
        task.lag = 0;
        if (task.ranOn == null) {
            task.core = Arrays.stream(cores)
                    .min(Comparator.comparingInt(core -> core.queue.load()))
                    .orElseThrow()
                    .number;
        }
        schedule(task, task.core, 0);
    }

    void end(Task task) {
        task.state = State.ABSENT;
        task.account.setOpen(false, now);
        Core core = cores[task.core];
        core.charge(now);
        core.queue.remove(task);
        vacate(task, core);
    }

    private void schedule(Task task, int waker, long delay) {
        Core core = chooseCore(task, waker);
        core.charge(now);
        core.queue.add(task);
        task.core = core.number;
        Task running = core.running;
        if (running == null) {
            dispatch(task, core, delay + prices.wakeIdleCore);
            return;
        }
        task.state = State.RUNNABLE;
        task.account.setInRunQueue(true, now);
        crowdedCores.set(core.number);
        long interruptAt = prices.timeSliceNanos > 0 && core.queue.preempts(task, running)
                ? now + Prices.nanos(delay)
                : sliceEnd(running, core, now);
        if (interruptAt < core.interruptAt) {
            core.interruptAt = interruptAt;
            workUntil(running, running.workEnd);
        }
    }

    private Core chooseCore(Task task, int waker) {
        Core last = cores[task.core];
        if (task.delayed || last.running == null) {
            return last;
        }
        if (!idleCores.isEmpty()) {
            // Like select_idle_cpu, from the last core on, so that tasks spread out and each finds a core of its own.
            int next = idleCores.nextSetBit(last.number);
            return cores[next >= 0 ? next : idleCores.nextSetBit(0)];
        }
        return cores[waker].queue.load() < last.queue.load() ? cores[waker] : last;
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
            idleCores.set(core.number);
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
                return task;
            }
        }
        return null;
    }

    /** Stands in for the periodic balancing, without which tasks that never sleep would never find an idle core. */
    private void balance(Task waiting, Core core) {
        if (!idleCores.isEmpty()) {
            leaveQueue(waiting, core);
            waiting.account.setInRunQueue(false, now);
            schedule(waiting, core.number, 0);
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
        idleCores.clear(core.number);
        crowdedCores.set(core.number, core.queue.load() > 1);
        task.core = core.number;
        task.state = State.ROUSED;
        task.warmth.comeBack(core.admit(task), task.ranOn != null && task.ranOn != core);
        task.ranOn = core;
        long start = now + jitter.nanos(delay) + task.warmth.spend(jitter.nanos(prices.contextSwitch));
        core.interruptAt = sliceEnd(task, core, start);
        workUntil(task, start);
    }

    /** What is left of a slice is at least a nanosecond, so that whoever gets a core gets something done. */
    private long sliceEnd(Task task, Core core, long from) {
        return prices.timeSliceNanos == 0 || core.queue.load() == 1
                ? Core.NEVER
                : from + task.virtualDeadline - task.virtualRuntime;
    }

    long firstDeadline() {
        return timers.firstDeadline();
    }

    Task firstTimed() {
        return timers.first();
    }

    void fireFirstTimer() {
        advanceTo(Math.max(now, timers.firstDeadline()));
        endSleep(timers.first(), timers.first().core, 0);
    }

    void advanceTo(long time) {
        if (time > END_OF_TIME) {
            throw new BadInputException("the run passed the limit of " + SimConfig.MAX_DAYS + " days of virtual time");
        }
        now = time;
    }
}
