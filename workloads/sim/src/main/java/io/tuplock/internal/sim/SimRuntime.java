package io.tuplock.internal.sim;

import io.tuplock.internal.coroutine.Coroutine;
import io.tuplock.internal.coroutine.CoroutineGroup;
import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.LogDevice;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.SharedState;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.sim.Backlog.Action;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Runs started procs one at a time, in virtual time, on a modelled machine. Nothing runs until {@link #join}.
 *
 * <p>One thread uses a runtime, and different runtimes may run side by side. After a failure or a stall, the unfinished
 * bodies have been unwound and no more can be started.
 */
public final class SimRuntime implements EngineRuntime {
    private final SimConfig config;
    private final CoroutineGroup coroutines;
    private final SplittableRandom seeds;
    private final Machine machine;
    private final LogDevice logDevice;
    private final List<SimProc> started = new ArrayList<>();
    private final List<ClientThread> clientThreads = new ArrayList<>();
    private final Long2ObjectHashMap<SimLatch> pageLatches = new Long2ObjectHashMap<>();
    private Supplier<String> stallDetail = () -> "";
    private int connections;
    private boolean failed;
    private @Nullable SimProc running;

    public SimRuntime(SimConfig config) {
        this(config, new CoroutineGroup(), true);
    }

    /** A slower runtime, in which no code runs ahead into a latch and every action has its turn, to test this one by. */
    public static SimRuntime stepByStep(SimConfig config) {
        return new SimRuntime(config, new CoroutineGroup(), false);
    }

    SimRuntime(SimConfig config, CoroutineGroup coroutines, boolean takesShortCuts) {
        this.config = config;
        this.coroutines = coroutines;
        seeds = new SplittableRandom(config.seed());
        machine = new Machine(config.cores(), new Prices(config.costs()), seeds.nextLong(), takesShortCuts);
        logDevice = new SimLogDevice(machine, config.costs());
    }

    @Override
    public LogDevice logDevice() {
        return logDevice;
    }

    @Override
    public SimProc newProc(String name) {
        return new SimProc(this, machine, name, seeds.split());
    }

    @Override
    public Latch newLatch(LatchKind kind, long id) {
        return kind == LatchKind.PAGE ? pageLatch(id) : new SimLatch(kind, id, machine.caches.newData());
    }

    @Override
    public SharedState newSharedState(SharedState.Kind kind, long id) {
        return kind == SharedState.Kind.PIN_COUNT ? new PinCount(pageLatch(id)) : new SharedWord(machine.caches);
    }

    private SimLatch pageLatch(long id) {
        return pageLatches.computeIfAbsent(id, unused -> new SimLatch(LatchKind.PAGE, id, machine.caches.newData()));
    }

    /** May be called from a running body too. A proc whose body has ended may be started again after a join. */
    @Override
    public void start(Proc anyProc, Runnable body) {
        SimProc proc = (SimProc) anyProc;
        if (failed || proc.task.state != Task.State.ABSENT) {
            throw new IllegalStateException(failed ? "this runtime has failed" : proc.name() + " is already started");
        }
        proc.coroutine = coroutines.spawn(() -> {
            proc.setTimed(true);
            body.run();
            proc.setTimed(false);
            proc.disconnect();
            proc.task.script.add(Action.EXIT, null);
            proc.task.stride.begin(0, 0);
        });
        started.add(proc);
        proc.task.begin();
    }

    /** @throws StallException if bodies remain and nothing can wake any of them */
    @Override
    public void join() {
        boolean finished = false;
        try {
            for (SimProc next = playToNext(); next != null; next = playToNext()) {
                Objects.requireNonNull(next.coroutine).resume();
            }
            if (!unfinished().isEmpty()) {
                throw stall();
            }
            finished = true;
        } finally {
            failed |= !finished;
            running = null;
            started.forEach(proc -> proc.setTimed(false));
            coroutines.close();
            started.clear();
        }
    }

    /** The machine's clock: that of the running proc as of its last latch or wait, or after a join the last end. */
    public long nanoTime() {
        return machine.now();
    }

    /** The share of their time that the client threads have worked. Near 1, it is they that bound the throughput. */
    public double clientThreadLoad() {
        // Every client asks this, so with thousands of them it must allocate nothing.
        long work = 0;
        long total = 0;
        for (int i = 0; i < clientThreads.size(); i++) {
            TimeAccount account = clientThreads.get(i).account;
            work += account.workNanos(machine.now());
            total += account.totalNanos(machine.now());
        }
        return (double) work / Math.max(1, total);
    }

    /** The machine's context switches so far, those of the client threads included. */
    public long contextSwitches() {
        return machine.switches();
    }

    /** The steps of their own that variants have charged since this set was last cleared. */
    public Set<String> chargedVariantSteps() {
        return machine.prices.chargedVariantSteps();
    }

    /** Adds to the report of a stall what only the engine knows, such as who holds each awaited lock. */
    public void onStall(Supplier<String> detail) {
        stallDetail = detail;
    }

    /** Plays the scripts, the caller's among them, and returns when the caller's own has run out. */
    void playOn(SimProc proc, Coroutine coroutine) {
        proc.task.stride.begin(0, 0);
        SimProc next = playToNext();
        if (next == null) {
            coroutine.suspend();
        } else {
            coroutine.switchTo(Objects.requireNonNull(next.coroutine));
        }
    }

    private @Nullable SimProc playToNext() {
        Task task = machine.play();
        while (task == null && endIdleness()) {
            task = machine.play();
        }
        running = task == null ? null : ((BackendTask) task).proc;
        return running;
    }

    /** With every core idle, wakes whoever is next. Returns false if nobody will ever be. */
    private boolean endIdleness() {
        if (machine.firstDeadline() == Proc.NO_DEADLINE || onlyAutovacuumWillWake()) {
            return false;
        }
        machine.fireFirstTimer();
        return true;
    }

    /** Its naps would go on for ever, and hide that everyone else is stuck. */
    private boolean onlyAutovacuumWillWake() {
        if (machine.firstTimed().waitEvent != WaitEvent.AUTOVACUUM_MAIN) {
            return false;
        }
        List<BackendTask> others = unfinished().stream()
                .filter(task -> task.waitEvent != WaitEvent.AUTOVACUUM_MAIN)
                .toList();
        return !others.isEmpty() && others.stream().allMatch(task -> task.timerIndex == Timers.NOT_SET);
    }

    private List<BackendTask> unfinished() {
        return started.stream()
                .map(proc -> proc.task)
                .filter(task -> task.state != Task.State.ABSENT)
                .distinct()
                .toList();
    }

    private StallException stall() {
        String waits = unfinished().stream().map(BackendTask::describeWait).collect(Collectors.joining("\n  "));
        started.forEach(proc -> proc.setTimed(false));
        String report = "the simulation stalled at " + machine.now() + " ns:\n  " + waits + "\n" + stallDetail.get();
        return new StallException(report.stripTrailing());
    }

    boolean isRunning(SimProc proc) {
        return running == proc && proc.isTimed();
    }

    void wake(BackendTask sleeper) {
        if (running != null) {
            running.record(Action.WAKE, sleeper);
        } else {
            sleeper.wake();
        }
    }

    /** A proc outside any body has nobody to wait for, but may let time pass. */
    boolean parkUntimed(SimProc proc, WaitEvent event, long deadline) {
        if (proc.coroutine != null && proc.coroutine.isAbandoned() && !proc.coroutine.isDone()) {
            proc.coroutine.suspend();
        }
        if (!proc.task.takeWake()) {
            if (deadline == Proc.NO_DEADLINE || !started.isEmpty()) {
                throw new StallException(proc.name() + " waits on " + event.label() + ", but was never started");
            }
            machine.advanceTo(Math.max(deadline, machine.now()));
        }
        return true;
    }

    ClientThread nextClientThread() {
        if (clientThreads.size() < config.clientThreads()) {
            clientThreads.add(new ClientThread(machine, config.clientThreads()));
        }
        ClientThread thread = clientThreads.get(connections++ % config.clientThreads());
        thread.connections++;
        return thread;
    }
}
