package io.tuplock.internal.heapam;

import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.variant.VariantState;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One database's copies of its variant's shared states, by name. Thread-safe. */
public final class VariantStates {
    record Guarded(Latch latch, Object state) {}

    private final EngineRuntime runtime;
    private final Map<String, Guarded> states = new ConcurrentHashMap<>();

    public VariantStates(EngineRuntime runtime) {
        this.runtime = runtime;
    }

    /** The latch's id comes from the name, so it does not depend on who asks first. */
    Guarded get(VariantState<?> state) {
        Guarded known = states.get(state.name());
        return known != null
                ? known
                : states.computeIfAbsent(
                        state.name(),
                        name -> new Guarded(
                                runtime.newLatch(LatchKind.VARIANT, Integer.toUnsignedLong(name.hashCode())),
                                state.create()));
    }
}
