package io.tuplock.internal.sim;

import io.tuplock.internal.runtime.LatchQueue;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.WaitEvent;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A backend as the machine sees it: it plays the {@link Backlog} that its {@link SimProc} writes. */
final class BackendTask extends Task {
    /** What an action returns in place of its cost when it has to be played again. */
    private static final long UNFINISHED = -1;

    final SimProc proc;
    final Backlog script = new Backlog();
    final Stride stride = new Stride(this);

    // The arguments and result of the action at which the backend's code has stopped.
    WaitEvent parkEvent = WaitEvent.CLIENT_READ;
    long parkDeadline;
    long thinkNanos;
    boolean sawOtherPins;
    boolean gotLatch;

    final LatchQueue.Place<BackendTask> latchPlace = new LatchQueue.Place<>(this);

    private boolean hasRun;
    private boolean wakePending;
    private boolean parked;
    private long requestArrival;
    private Attempt attempt = Attempt.FIRST;
    private @Nullable BackendTask toWake;

    private enum Attempt {
        FIRST,
        AFTER_QUEUEING,
        AFTER_SLEEPING
    }

    BackendTask(Machine machine, SimProc proc) {
        super(machine, FULL_WEIGHT);
        this.proc = proc;
    }

    void begin() {
        hasRun = false;
        machine.begin(this);
    }

    @Override
    boolean act() {
        if (!hasRun) {
            hasRun = true;
            return true;
        }
        long late = stride.end();
        Backlog.Action action = script.action(script.next());
        long cost;
        if (action == Backlog.Action.ACQUIRE_SHARED
                && attempt == Attempt.FIRST
                && !script.isAtLast()
                && latch().isCalm()) {
            latch().admit(this, false);
            cost = latch().fetch(this);
        } else if (late > 0) {
            machine.work(this, late);
            return false;
        } else {
            cost = play(action);
        }
        if (cost == UNFINISHED) {
            return false;
        }
        if (script.advance()) {
            stride.begin(cost, late);
            return false;
        }
        script.addWork(cost);
        return true;
    }

    @Override
    void beforePreemption() {
        stride.recall();
    }

    private long play(Backlog.Action action) {
        return switch (action) {
            case ACQUIRE_SHARED -> acquire(latch(), false);
            case ACQUIRE_EXCLUSIVE -> acquire(latch(), true);
            case TRY_EXCLUSIVE -> tryAcquire(latch());
            case RELEASE_SHARED -> release(latch(), false);
            case RELEASE_EXCLUSIVE -> release(latch(), true);
            case PIN -> addPins(latch(), 1);
            case UNPIN -> addPins(latch(), -1);
            case TOUCH -> latch().fetch(this);
            case WAKE -> ((BackendTask) script.target()).wake();
            case PARK -> park();
            case SEND_RESULT -> sendResult((ClientThread) script.target());
            case AWAIT_REQUEST -> awaitRequest();
            case CATCH_UP, END_TIMED_WORK -> 0;
            case EXIT -> exit();
        };
    }

    private SimLatch latch() {
        return (SimLatch) script.target();
    }

    /** Mirrors LWLockAcquire: try, queue, try again, sleep; and once woken, compete with newcomers from the start. */
    private long acquire(SimLatch latch, boolean exclusive) {
        long cost = latch.fetch(this);
        if (attempt == Attempt.AFTER_SLEEPING) {
            latch.sleeperRetries();
        }
        if (latch.tryTake(this, exclusive)) {
            attempt = Attempt.FIRST;
            return cost;
        }
        if (attempt == Attempt.AFTER_QUEUEING) {
            attempt = Attempt.AFTER_SLEEPING;
            latch.enqueue(this, exclusive);
            machine.sleep(this, latch.kind.waitEvent(), Proc.NO_DEADLINE);
        } else {
            attempt = Attempt.AFTER_QUEUEING;
            machine.work(this, cost + machine.prices.latchQueue);
        }
        return UNFINISHED;
    }

    /** A cleanup counts the pins only once it has the latch. They include those whose owners' code has moved on. */
    private long tryAcquire(SimLatch latch) {
        sawOtherPins = latch.hasOtherPins(machine.now());
        gotLatch = !latch.isRead(machine.now()) && latch.tryTake(this, true);
        return latch.fetch(this);
    }

    private long addPins(SimLatch latch, int pins) {
        latch.pins += pins;
        return latch.fetch(this);
    }

    /** Mirrors LWLockRelease: the latch is free at once, and then the releaser pays for each wake in turn. */
    private long release(SimLatch latch, boolean exclusive) {
        long cost = 0;
        if (toWake == null) {
            cost = latch.fetch(this);
            latch.drop(exclusive);
            toWake = latch.dequeueThoseToWake();
            if (toWake == null) {
                return cost;
            }
        }
        BackendTask sleeper = toWake;
        toWake = sleeper.latchPlace.nextToWake();
        cost += machine.rouse(sleeper);
        if (toWake == null) {
            return cost;
        }
        machine.work(this, cost);
        return UNFINISHED;
    }

    /** Returns the cost to the waker, which is nothing unless this backend is parked. */
    long wake() {
        wakePending = true;
        return parked && isSleeping() ? machine.prices.wakeBySignal / 2 + machine.rouse(this) : 0;
    }

    boolean takeWake() {
        boolean woken = wakePending;
        wakePending = false;
        return woken;
    }

    private long park() {
        boolean signalled = parked && wakePending;
        parked = !takeWake() && machine.now() < parkDeadline;
        if (parked) {
            machine.sleep(this, parkEvent, parkDeadline);
            return UNFINISHED;
        }
        return signalled ? machine.prices.wakeBySignal / 2 : 0;
    }

    private long sendResult(ClientThread client) {
        requestArrival = Proc.NO_DEADLINE;
        return client.receive(this);
    }

    private long awaitRequest() {
        if (machine.now() >= requestArrival) {
            return 0;
        }
        machine.sleep(this, WaitEvent.CLIENT_READ, requestArrival);
        return UNFINISHED;
    }

    /** The client has dealt with the result. Returns what the waking costs it, beyond its round trip. */
    long sendRequest() {
        requestArrival = machine.now() + thinkNanos;
        if (thinkNanos == 0) {
            return machine.deliver(this);
        }
        if (isSleeping()) {
            machine.setDeadline(this, requestArrival);
        }
        return 0;
    }

    private long exit() {
        script.advance();
        machine.end(this);
        return UNFINISHED;
    }

    /** For a stall report. */
    String describeWait() {
        String wait =
                proc.name() + " waits on " + Objects.requireNonNull(waitEvent).label();
        return attempt == Attempt.AFTER_SLEEPING ? wait + " for " + latch().describe() : wait;
    }
}
