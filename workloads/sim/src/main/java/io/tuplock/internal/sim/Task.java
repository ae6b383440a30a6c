package io.tuplock.internal.sim;

import io.tuplock.internal.runtime.WaitEvent;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A process or thread, as the operating system sees it. The fields belong to the {@link Machine}. */
abstract class Task {
    enum State {
        /** Not begun, or ended. */
        ABSENT,
        RUNNABLE,
        RUNNING,
        /** On its core still, on the way into the kernel to sleep. */
        DOZING,
        /** Woken before it fell asleep, or woken and on its way back to a core. */
        ROUSED,
        ASLEEP
    }

    /** The weight of a process that is a session by itself, as each backend is. */
    static final long FULL_WEIGHT = 1024;

    final Machine machine;
    final TimeAccount account = new TimeAccount();
    final Warmth warmth;

    /** Its claim on a core, beside others. */
    final long weight;

    /** Its weight, times the share of the recent past in which it has had a core or wanted one. */
    final LoadAverage load = new LoadAverage();

    /** How often it has lately woken another task than the time before. */
    int changesOfWakee;

    private @Nullable Task lastWakee;
    private long wakeesFadeAt;

    State state = State.ABSENT;
    /** The core that it is on or waits for, or was on last. */
    int core;

    /** When the work in hand ends, while it is on a core. */
    long workEnd;
    /** What was left of that work when it lost its core. */
    long workLeft;

    long leftCoreAt;

    @Nullable
    Core ranOn;

    // These are its run queue's.
    long virtualRuntime;
    long virtualDeadline;
    long lag;
    boolean delayed;

    @Nullable
    WaitEvent waitEvent;

    long deadline;
    long timerSequence;
    int timerIndex = Timers.NOT_SET;

    Task(Machine machine, long weight) {
        this.weight = weight;
        this.machine = machine;
        warmth = new Warmth(machine.prices);
    }

    /**
     * Does one thing, at the machine's present time, and tells the machine what follows: more work, sleep or the end.
     *
     * @return true instead if the task's own code must run before that can be known
     */
    abstract boolean act();

    /** It is about to lose its core in the middle of its work. It may end that work sooner. */
    void beforePreemption() {}

    void noteWakee(Task wakee) {
        if (machine.now() >= wakeesFadeAt) {
            changesOfWakee /= 2;
            wakeesFadeAt = machine.now() + TimeUnit.SECONDS.toNanos(1);
        }
        changesOfWakee += wakee == lastWakee ? 0 : 1;
        lastWakee = wakee;
    }

    boolean isSleeping() {
        return state == State.DOZING || state == State.ASLEEP;
    }
}
