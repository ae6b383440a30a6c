package io.tuplock.internal.explore;

import io.tuplock.internal.coroutine.Coroutine;
import io.tuplock.internal.coroutine.CoroutineGroup;
import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.SharedState;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Makes one run, in the order that a {@link Scheduler} chooses, and keeps its trace. */
public final class ExploreRuntime implements EngineRuntime, AutoCloseable {
    public static final int MAX_PROCS = 16;
    public static final int MAX_STEPS = 20_000;

    // Families of keys. Latches come first, by their kind.
    static final int WAKE_FAMILY = 32;
    private static final int OBSERVER_FAMILY = 33;
    private static final int FIRST_STATE_FAMILY = 34;

    /** Even a coarse search stops here, since others may see an early commit between its release and its flush. */
    static final long FLUSH_KEY = Stop.key(FIRST_STATE_FAMILY + SharedState.Kind.WAL_FLUSHED.ordinal(), 0);

    public enum Ending {
        DONE,
        /** Somebody has not ended, and neither a backend nor a timer can run. */
        STALLED,
        TOO_LONG,
        /** The scheduler gave up: whatever could follow has been seen in another run. */
        PRUNED,
        HALTED
    }

    final Grain grain;
    boolean drewAtRandom;

    private final Scheduler scheduler;
    private final boolean needsFootprints;
    private final int maxSteps;
    private final long seed;
    private final CoroutineGroup coroutines = new CoroutineGroup();
    private final List<ExploreProc> procs = new ArrayList<>();
    private final List<Transition> trace = new ArrayList<>(128);
    private LongFunction<PageWatch> pages = page -> withHintBits -> 0;
    private Runnable sleepListener = () -> {};
    private Consumer<Transition> listener = transition -> {};
    private @Nullable Transition current;
    private @Nullable Ending ending;
    private int procsMade;
    private int steps;
    private boolean looksAtHorizon;

    public ExploreRuntime(Scheduler scheduler) {
        this(scheduler, MAX_STEPS, 1);
    }

    public ExploreRuntime(Scheduler scheduler, int maxSteps, long seed) {
        this.scheduler = scheduler;
        this.maxSteps = maxSteps;
        this.seed = seed;
        grain = scheduler.grain();
        needsFootprints = scheduler.needsFootprints();
    }

    /** Gives, for a page latch's id, a watch on that page. */
    public void watchPages(LongFunction<PageWatch> pages) {
        this.pages = pages;
    }

    /** Has each backend call the listener as it is about to park. */
    public void onSleep(Runnable listener) {
        sleepListener = listener;
    }

    /** Makes the transition that is beginning depend on a state that its backend reads without announcing it. */
    public void reads(Transition next, SharedState.Kind kind, long id) {
        next.footprint.add(Stop.key(FIRST_STATE_FAMILY + kind.ordinal(), id), Access.READ);
    }

    /** Whether any backend has asked for its random numbers. */
    public boolean drewAtRandom() {
        return drewAtRandom;
    }

    /** The transitions so far, at the fine grain. */
    public int steps() {
        return steps;
    }

    /** Tells the listener of each transition, once the one before has ended and before it begins. */
    public void listen(Consumer<Transition> listener) {
        this.listener = this.listener.andThen(listener);
    }

    @Override
    public ExploreProc newProc(String name) {
        return new ExploreProc(this, name, procsMade++, seed);
    }

    @Override
    public Latch newLatch(LatchKind kind, long id) {
        return new ExploreLatch(this, kind, id);
    }

    @Override
    public SharedState newSharedState(SharedState.Kind kind, long id) {
        Stop stop = new Stop(Stop.Kind.TOUCH, Stop.key(FIRST_STATE_FAMILY + kind.ordinal(), id), kind.name());
        // Each backend changes only its own pin, or its own xmin.
        boolean commutes = kind == SharedState.Kind.PIN_COUNT || kind == SharedState.Kind.BACKEND_XMIN;
        return new SharedState() {
            @Override
            public void beforeRead(Proc proc) {
                before(Access.READ);
            }

            @Override
            public void beforeWrite(Proc proc) {
                before(commutes ? Access.COMMUTE : Access.WRITE);
            }

            /** A cancel is announced in its target's name, so the one to stop is whoever is running. */
            private void before(Access access) {
                if (current != null) {
                    procs.get(current.proc).stopAt(stop, null);
                    if (grain == Grain.COARSE && kind == SharedState.Kind.BACKEND_XMIN) {
                        looksAtHorizon = access == Access.READ;
                    } else {
                        touch(stop.key(), access);
                    }
                }
            }
        };
    }

    @Override
    public void start(Proc proc, Runnable body) {
        if (procs.size() == MAX_PROCS) {
            throw new IllegalStateException("the search takes at most " + MAX_PROCS + " backends");
        }
        ExploreProc backend = (ExploreProc) proc;
        backend.stopAt(Stop.STATEMENT, null);
        backend.coroutine = coroutines.spawn(body);
        procs.add(backend);
    }

    /** Returns when the run has stopped, for whatever {@linkplain #ending reason}. */
    @Override
    public void join() {
        for (Coroutine next = chooseNext(); next != null; next = chooseNext()) {
            next.resume();
        }
    }

    public Ending ending() {
        return Objects.requireNonNull(ending, "the run has not stopped");
    }

    /** Stops the run where it is. A started backend that calls this does not come back. */
    public void halt() {
        Transition last = current;
        ending = ending == null ? Ending.HALTED : ending;
        if (last != null) {
            endTransition();
            Objects.requireNonNull(procs.get(last.proc).coroutine).suspend();
        }
    }

    /** Makes a check's own state count as shared, so that the search tries each order that the check could tell. */
    public void observe(long id, Access access) {
        touch(Stop.key(OBSERVER_FAMILY, id), access);
    }

    public List<Transition> trace() {
        return trace;
    }

    /** Those that were started, in that order. */
    public List<ExploreProc> procs() {
        return procs;
    }

    /** Unwinds the backends that have not ended. */
    @Override
    public void close() {
        current = null;
        ending = ending == null ? Ending.HALTED : ending;
        coroutines.close();
    }

    boolean notesFootprints() {
        return needsFootprints && current != null;
    }

    PageWatch watchOf(long page) {
        return pages.apply(page);
    }

    /** Whether the hold on the proc array that is ending served to work out the horizon. */
    boolean endsLookAtHorizon() {
        boolean looked = looksAtHorizon;
        looksAtHorizon = false;
        return looked;
    }

    void beforeSleep() {
        if (current != null) {
            sleepListener.run();
        }
    }

    void touch(long key, Access access) {
        if (needsFootprints && current != null) {
            current.footprint.add(key, access);
        }
    }

    /** Called by the backend that has reached a stop. */
    void reschedule(Coroutine caller, boolean beginsCoarseStep) {
        if (grain == Grain.COARSE && !beginsCoarseStep && current != null && ending == null && steps < maxSteps) {
            current.steps++;
            steps++;
            return;
        }
        Coroutine next = chooseNext();
        if (next == null) {
            caller.suspend();
        } else {
            caller.switchTo(next);
        }
    }

    private @Nullable Coroutine chooseNext() {
        if (ending != null) {
            return null;
        }
        int last = current == null ? Transition.NOBODY : current.proc;
        endTransition();
        Transition next = choices(last);
        if (next.enabled == 0) {
            ending = procs.stream().allMatch(ExploreProc::isDone) ? Ending.DONE : Ending.STALLED;
        } else if (steps == maxSteps) {
            ending = Ending.TOO_LONG;
        } else {
            next.proc = scheduler.choose(this, next);
            ending = next.proc == Transition.NOBODY ? Ending.PRUNED : null;
        }
        return ending == null ? begin(next) : null;
    }

    private Transition choices(int last) {
        int enabled = 0;
        int awake = 0;
        int timers = 0;
        for (int i = 0; i < procs.size(); i++) {
            ExploreProc proc = procs.get(i);
            if (proc.canRun()) {
                enabled |= 1 << i;
                awake |= proc.isAsleep() ? 0 : 1 << i;
            }
            timers |= proc.hasTimer() ? 1 << i : 0;
        }
        boolean goesOn = last != Transition.NOBODY && (awake >>> last & 1) != 0;
        return new Transition(awake == 0 ? timers : enabled, goesOn ? last : Transition.NOBODY, awake == 0);
    }

    private @Nullable Coroutine begin(Transition next) {
        ExploreProc proc = procs.get(next.proc);
        next.stop = proc.stop;
        next.heldAtStart = proc.holds;
        next.isTimeout = next.allSleep && !proc.timerRaces();
        next.waker = proc.stop.isWakeUp() && !proc.timerRaces() ? proc.waker : Transition.NOBODY;
        steps++;
        listener.accept(next);
        trace.add(next);
        current = next;
        return proc.coroutine;
    }

    private void endTransition() {
        if (current != null) {
            for (Hold hold = procs.get(current.proc).holds; hold != null; hold = hold.earlier()) {
                hold.latch().noteUse(hold.exclusive());
            }
            current = null;
        }
    }
}
