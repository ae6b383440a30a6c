package io.tuplock.internal.sim;

import io.tuplock.internal.coroutine.Coroutine;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.sim.Backlog.Action;
import java.util.Objects;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A backend in virtual time. Its methods run in the backend's own code, and write its {@link Backlog}. */
public final class SimProc implements Proc {
    /** Keeps a script short when a backend does much and looks at nothing. */
    private static final int MAX_SCRIPT = 1024;

    private static final long POLL_NANOS = 500;

    final BackendTask task;

    /** Set from the start of the body to its end. */
    @Nullable
    Coroutine coroutine;

    private final SimRuntime runtime;
    private final String name;
    private final RandomGenerator random;
    private final Prices prices;
    private final Backlog script;
    private final LatchSet pinned = new LatchSet();
    /** The latches that this backend's code is inside, though the machine has yet to give it them. */
    private final LatchSet enteredEarly = new LatchSet();

    private boolean timed;
    private boolean sleptForThisRequest;
    private @Nullable ClientThread client;
    private long unreadPageChanges;
    private boolean isNew = true;

    SimProc(SimRuntime runtime, Machine machine, String name, RandomGenerator random) {
        this.runtime = runtime;
        this.name = name;
        this.random = random;
        prices = machine.prices;
        task = new BackendTask(machine, this);
        script = task.script;
    }

    @Override
    public String name() {
        return name;
    }

    /** May let other backends run, since this one's clock depends on whom it has had to wait for. */
    @Override
    public long nanoTime() {
        if (runtime.isRunning(this) && !script.isBlank()) {
            play(Action.CATCH_UP, null);
        }
        return task.machine.now();
    }

    @Override
    public RandomGenerator random() {
        return random;
    }

    @Override
    public void charge(Step step, int times) {
        if (timed) {
            script.addWork(prices.of(step) * times);
        }
    }

    @Override
    public void beforeExecutor() {
        if (timed && isNew && client != null) {
            isNew = false;
            script.add(Action.CATCH_UP, null);
            script.addWork(prices.firstStatement);
            script.add(Action.END_TIMED_WORK, null);
        }
    }

    @Override
    public void beforeEndOfXid() {
        if (timed && task.machine.caches.commitMovesTo(task.core)) {
            script.addWork(prices.sharedRest);
        }
    }

    @Override
    public void charge(String variantStep, int times) {
        if (timed) {
            script.addWork(prices.ofVariantStep(variantStep) * times);
        }
    }

    /** Returns the cost of one changed line of a page just latched. Only a walk goes on to pay for the others. */
    long enterPage(Caches.Data page) {
        long all = task.machine.caches.read(page, task.core, Caches.LINES_OF_A_PAGE);
        long first = Math.min(all, prices.cacheLineTransfer);
        unreadPageChanges = all - first;
        return first;
    }

    /** Takes a latch and lets go at once. Where code is inside other latches ahead of the machine, it must not wait. */
    void pass(SimLatch latch, boolean exclusive) {
        if (exclusive && enteredEarly.isEmpty()) {
            play(Action.ACQUIRE_EXCLUSIVE, latch);
            script.addWork(prices.cacheLineTransfer);
            record(Action.RELEASE_EXCLUSIVE, latch);
        } else {
            record(Action.TOUCH, latch);
        }
    }

    void readRestOfPage() {
        script.addWork(unreadPageChanges);
        unreadPageChanges = 0;
    }

    @Override
    public boolean park(WaitEvent event, long deadlineNanos) {
        if (!timed) {
            return runtime.parkUntimed(this, event, deadlineNanos);
        }
        task.parkEvent = event;
        task.parkDeadline = deadlineNanos;
        boolean isFirst = !sleptForThisRequest && event.isHeavyweightLock();
        sleptForThisRequest |= isFirst;
        long eachSide = isFirst ? prices.firstSleep / 2 : 0;
        script.addWork(eachSide);
        play(Action.PARK, null);
        script.addWork(eachSide);
        return true;
    }

    /** The machine plays a spin in short pieces, between which a wake is noticed and the core can be lost. */
    @Override
    public long spin(WaitEvent event, long nanos, long deadlineNanos) {
        if (!timed) {
            return Proc.super.spin(event, nanos, deadlineNanos);
        }
        long left = nanos;
        for (long piece;
                (piece = Math.min(Math.min(left, POLL_NANOS), deadlineNanos - nanoTime())) > 0 && !task.takeWake(); ) {
            work(piece);
            left -= piece;
        }
        return left;
    }

    @Override
    public void work(long nanos) {
        if (timed) {
            script.add(Action.CATCH_UP, null);
            script.addWork(nanos << Prices.TICK_BITS);
            record(Action.END_TIMED_WORK, null);
        }
    }

    @Override
    public void wake() {
        runtime.wake(task);
    }

    /**
     * Sends a result to the client and returns with its next request read. Connections are dealt to the client threads
     * in turn, at their first round trip. The wait counts as ClientRead.
     */
    public void roundTrip() {
        roundTrip(0);
    }

    /** A round trip in which the client also waits, as at pgbench's {@code \sleep}, without keeping its thread busy. */
    public void roundTrip(long thinkNanos) {
        if (!timed) {
            return;
        }
        if (client == null) {
            client = runtime.nextClientThread();
        }
        sleptForThisRequest = false;
        task.thinkNanos = thinkNanos;
        script.addWork(prices.serverRoundTrip / 2);
        record(Action.SEND_RESULT, client);
        record(Action.AWAIT_REQUEST, null);
        script.addWork(prices.serverRoundTrip / 2);
        play(Action.CATCH_UP, null);
    }

    void disconnect() {
        if (client != null) {
            client.connections--;
            client = null;
        }
    }

    /** Where this backend's time has gone since it started, or since the last reset. */
    public TimeSplit timeSplit() {
        return task.account.split(nanoTime());
    }

    public void resetTimeSplit() {
        task.account.reset(nanoTime());
    }

    /** False before the body starts and after it ends, when the proc takes no time and meets nobody. */
    boolean isTimed() {
        return timed;
    }

    void setTimed(boolean isTimed) {
        timed = isTimed;
    }

    /** Returns true if the page was not pinned, and now is. A backend counts once, however often it pins. */
    boolean togglePin(SimLatch page) {
        if (pinned.remove(page)) {
            return false;
        }
        pinned.add(page);
        return true;
    }

    /** Goes on inside a latch without waiting for it. The machine still plays the wait, if there is one. */
    void enterEarly(Action acquire, SimLatch latch) {
        script.add(acquire, latch);
        enteredEarly.add(latch);
    }

    void leave(SimLatch latch) {
        enteredEarly.remove(latch);
    }

    /** Adds an action whose outcome the backend's code need not know. */
    void record(Action action, @Nullable Object target) {
        if (script.size() < MAX_SCRIPT || !enteredEarly.isEmpty()) {
            script.add(action, target);
        } else {
            play(action, target);
        }
    }

    /** Adds an action, and returns when the machine has played it. */
    void play(Action action, @Nullable Object target) {
        if (!enteredEarly.isEmpty()) {
            script.settleEarlyEntries(task);
            enteredEarly.clear();
        }
        script.add(action, target);
        runtime.playOn(this, Objects.requireNonNull(coroutine));
    }
}
