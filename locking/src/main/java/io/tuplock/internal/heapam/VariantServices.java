package io.tuplock.internal.heapam;

import io.tuplock.internal.lmgr.LockKind;
import io.tuplock.internal.lmgr.Locker;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.model.LockMode;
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
        return locker.release(LockKind.VARIANT, 0, key, mode);
    }

    @Override
    public void count(String counter, int amount) {
        session.tally().addOwn(checked(counter), amount);
    }

    @Override
    public void charge(String step, int times) {
        if (times < 0) {
            throw new IllegalArgumentException("step " + step + " cannot be charged " + times + " times");
        }
        session.proc().charge(checked(step), times);
    }

    /** Called before any step that may sleep. */
    public void requireUnlatched() {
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
