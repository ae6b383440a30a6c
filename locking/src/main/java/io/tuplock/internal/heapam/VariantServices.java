package io.tuplock.internal.heapam;

import io.tuplock.internal.lmgr.LockKind;
import io.tuplock.internal.lmgr.Locker;
import io.tuplock.internal.lmgr.PolicyCalls;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.model.Counter;
import io.tuplock.model.LockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import io.tuplock.variant.Contender;
import io.tuplock.variant.Policies;
import io.tuplock.variant.Variant;
import io.tuplock.variant.VariantRuntime;
import io.tuplock.variant.VariantState;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One backend's side of {@link VariantRuntime}. It refuses what would hang real threads beyond any detector's sight. */
public final class VariantServices implements PolicyCalls {
    private static final Pattern NAME = Pattern.compile("[\\w.-]{1,63}");
    private static final long LONGEST_WORK_NANOS = TimeUnit.SECONDS.toNanos(1);

    // What forbids some of the runtime's methods, as bits.
    private static final int LATCHED = 1;
    private static final int IN_POLICY = 2;
    private static final int IN_SHARED = 4;

    private final HeapSession session;
    private final Locker locker;
    private final VariantStates states;
    private final Map<String, Object> locals;
    private final Set<String> goodNames = new HashSet<>();
    private final VariantEvents events;
    private final Runnable countSleep = this::countSleep;
    private int limits;
    private @Nullable TuplockException lateFailure;

    /**
     * The id of the thread that is calling the variant, or 0. That thread keeps the pages from being freed. Plain,
     * because the only stale value that could mislead a thread is its own id, which it has overwritten.
     */
    private long caller;

    private int callDepth;

    public VariantServices(HeapSession session, Locker locker, VariantStates states, Policies policies) {
        this.session = session;
        this.locker = locker;
        this.states = states;
        locals = states.locals(session.proc());
        events = new VariantEvents(this, locker.standing(), policies);
        locker.follow(policies, this);
        session.interrupts().onAlert(this::failIfAlerted);
    }

    public VariantEvents events() {
        return events;
    }

    @Override
    public <S, R extends @Nullable Object> R shared(VariantState<S> state, Function<S, R> action) {
        requireOutsideShared();
        VariantStates.Guarded guarded = states.get(state);
        guarded.latch().acquireExclusive(session.proc());
        limits |= IN_SHARED;
        try {
            return action.apply(typed(state, guarded.state()));
        } finally {
            limits &= ~IN_SHARED;
            guarded.latch().releaseExclusive(session.proc());
        }
    }

    @Override
    public <S> S local(VariantState<S> state) {
        requireInCall();
        Object own = locals.get(state.name());
        if (own == null) {
            own = state.create();
            locals.put(state.name(), own);
        }
        return typed(state, own);
    }

    @Override
    public void lock(long key, LockMode mode) {
        acquire(key, mode, true);
    }

    @Override
    public boolean tryLock(long key, LockMode mode) {
        return acquire(key, mode, false);
    }

    @Override
    public boolean unlock(long key, LockMode mode) {
        requireOutsideShared();
        requireOutsidePolicy();
        return locker.release(LockKind.VARIANT, 0, key, mode);
    }

    @Override
    public void count(String counter, int amount) {
        requireInCall();
        session.tally().addOwn(checked(counter), amount);
    }

    @Override
    public void charge(String step, int times) {
        requireInCall();
        if (times < 0) {
            throw new IllegalArgumentException("step " + step + " cannot be charged " + times + " times");
        }
        session.proc().charge(checked(step), times);
    }

    @Override
    public void work(long time, TimeUnit unit) {
        requireInCall();
        long nanos = unit.toNanos(time);
        if (nanos < 0 || nanos > LONGEST_WORK_NANOS) {
            throw new IllegalArgumentException(
                    "work cannot be cancelled, so it must take from 0 to 1 s, not " + nanos + " ns");
        }
        session.proc().work(nanos);
    }

    @Override
    public long nanoTime() {
        requireInCall();
        return session.proc().nanoTime();
    }

    @Override
    public RandomGenerator random() {
        requireInCall();
        return session.proc().random();
    }

    @Override
    public Contender transaction() {
        requireInCall();
        return locker.standing().contender();
    }

    @Override
    public void setPriority(long priority) {
        requireInCall();
        locker.standing().setPriority(priority);
    }

    @Override
    public int enterPolicy(boolean underLatch) {
        int outer = limits;
        limits |= underLatch ? IN_POLICY | LATCHED : IN_POLICY;
        beginCalls();
        return outer;
    }

    @Override
    public void leavePolicy(int entered) {
        limits = entered;
        endCalls();
    }

    @Override
    public void failLater(Throwable thrown) {
        StackTraceElement[] frames = thrown.getStackTrace();
        String message = "a policy of the variant threw " + thrown + (frames.length == 0 ? "" : ", in " + frames[0]);
        states.noteFault(message);
        lateFailure = new TuplockException(SqlState.INTERNAL_ERROR, message);
        session.interrupts().alert(session.proc());
    }

    /** Lets this thread's variant use the backend's cursors and runtime, until {@link #endCalls} or an error. */
    public void beginCalls() {
        callDepth++;
        caller = Thread.currentThread().getId();
    }

    public void endCalls() {
        if (--callDepth == 0) {
            caller = 0;
        }
    }

    /** How many calls are in progress, one inside another. */
    public int callDepth() {
        return callDepth;
    }

    /** Tells the variant of an error, which has ended every call that was in progress. */
    public void afterError(Variant variant) {
        callDepth = 0;
        beginCalls();
        try {
            variant.afterError(this);
        } finally {
            endCalls();
        }
    }

    /** Called before any step, so that a cursor which a variant has kept can throw, but never read freed memory. */
    @Override
    public void requireInCall() {
        if (caller != Thread.currentThread().getId()) {
            throw new IllegalStateException(
                    "a variant may use a cursor, a queue or a runtime only inside the call that it was passed to");
        }
    }

    /** Called before any step that may sleep. */
    public void requireUnlatched() {
        requireNoLatch();
        requireOutsidePolicy();
    }

    @Override
    public void requireNoLatch() {
        requireOutsideShared();
        if ((limits & LATCHED) != 0) {
            throw new IllegalStateException("a variant must not wait or take a step under a latch");
        }
    }

    @Override
    public void requireOutsideShared() {
        requireInCall();
        if ((limits & IN_SHARED) != 0) {
            throw new IllegalStateException(
                    "a variant must not wait, reach shared state or take a step under a latch, as inside shared()");
        }
    }

    private void requireOutsidePolicy() {
        if ((limits & IN_POLICY) != 0) {
            throw new IllegalStateException("a policy must not use the variant's locks, or take a step on a row");
        }
    }

    private void failIfAlerted() {
        TuplockException late = lateFailure;
        if (late != null) {
            lateFailure = null;
            throw late;
        }
        locker.standing().failIfWounded();
    }

    private void countSleep() {
        session.tally().count(Counter.VARIANT_LOCK_SLEEP);
    }

    private boolean acquire(long key, LockMode mode, boolean mayWait) {
        requireUnlatched();
        return locker.acquire(
                LockKind.VARIANT, 0, key, mode, session.transaction().level(), mayWait, countSleep);
    }

    private String checked(String name) {
        if (!goodNames.contains(name)) {
            if (!NAME.matcher(name).matches()) {
                throw new IllegalArgumentException("'" + name + "' is not 1 to 63 letters, digits, _, . and -");
            }
            goodNames.add(name);
        }
        return name;
    }

    @SuppressWarnings({"unchecked", "UnusedVariable"}) // A state of this name made the object.
    private static <S> S typed(VariantState<S> state, Object copy) {
        return (S) copy;
    }
}
