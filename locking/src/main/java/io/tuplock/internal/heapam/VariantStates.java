package io.tuplock.internal.heapam;

import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.variant.VariantState;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One database's copies of its variant's shared states, by name. Thread-safe. */
public final class VariantStates {
    record Guarded(Latch latch, Object state) {}

    private final EngineRuntime runtime;
    private final Map<String, Guarded> states = new ConcurrentHashMap<>();

    private final AtomicReference<@Nullable String> firstFault = new AtomicReference<>();

    private final @Nullable Map<Proc, Map<String, Object>> keptLocals;

    /** @param keepsLocals whether a backend goes on with the local states of the last one that had its proc */
    public VariantStates(EngineRuntime runtime, boolean keepsLocals) {
        this.runtime = runtime;
        keptLocals = keepsLocals ? new ConcurrentHashMap<>() : null;
    }

    /** A new backend's local states, by name. */
    Map<String, Object> locals(Proc proc) {
        return keptLocals == null ? new HashMap<>() : keptLocals.computeIfAbsent(proc, unused -> new HashMap<>());
    }

    /** The first thing that a policy threw where no statement could fail. */
    public Optional<String> fault() {
        return Optional.ofNullable(firstFault.get());
    }

    void noteFault(String fault) {
        firstFault.compareAndSet(null, fault);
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
