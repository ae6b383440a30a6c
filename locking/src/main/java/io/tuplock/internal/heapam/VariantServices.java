package io.tuplock.internal.heapam;

import io.tuplock.internal.lmgr.LockKind;
import io.tuplock.internal.lmgr.Locker;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.model.LockMode;
import io.tuplock.variant.Variant;
import io.tuplock.variant.VariantRuntime;
import io.tuplock.variant.VariantState;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One backend's side of {@link VariantRuntime}. It refuses what would hang real threads beyond any detector's sight. */
public final class VariantServices implements VariantRuntime {
    private static final Pattern NAME = Pattern.compile("[\\w.-]{1,63}");

    private final HeapSession session;
    private final Locker locker;
    private final VariantStates states;
    private final Map<String, Object> locals = new HashMap<>();
    private final Set<String> goodNames = new HashSet<>();
    private boolean latched;

    /**
     * The id of the thread that is calling the variant, or 0. That thread keeps the pages from being freed. Plain,
     * because the only stale value that could mislead a thread is its own id, which it has overwritten.
     */
    private long caller;

    private int callDepth;

    public VariantServices(HeapSession session, Locker locker, VariantStates states) {
        this.session = session;
        this.locker = locker;
        this.states = states;
    }

    @Override
    public <S, R extends @Nullable Object> R shared(VariantState<S> state, Function<S, R> action) {
        requireUnlatched();
        VariantStates.Guarded guarded = states.get(state);
        guarded.latch().acquireExclusive(session.proc());
        latched = true;
        try {
            return action.apply(typed(state, guarded.state()));
        } finally {
            latched = false;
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
        requireInCall();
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
    public void requireInCall() {
        if (caller != Thread.currentThread().getId()) {
            throw new IllegalStateException(
                    "a variant may use a cursor, a queue or a runtime only inside the call that it was passed to");
        }
    }

    /** Called before any step that may sleep. */
    public void requireUnlatched() {
        requireInCall();
        if (latched) {
            throw new IllegalStateException("a variant must not wait, or take a step on a row, inside shared()");
        }
    }

    private boolean acquire(long key, LockMode mode, boolean mayWait) {
        requireUnlatched();
        return locker.acquire(
                LockKind.VARIANT, 0, key, mode, session.transaction().level(), mayWait);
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
