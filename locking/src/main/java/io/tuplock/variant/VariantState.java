package io.tuplock.variant;

import java.util.Objects;
import java.util.function.Supplier;

/**
 * Names a piece of a variant's state, and says how it begins. It holds nothing itself, so it belongs in a constant; the
 * {@link VariantRuntime} makes each copy when it is first asked for. Immutable.
 */
public final class VariantState<S> {
    private final String name;
    private final Supplier<S> initial;

    /** Each state of one variant needs a name of its own. */
    public VariantState(String name, Supplier<S> initial) {
        this.name = Objects.requireNonNull(name, "name");
        this.initial = Objects.requireNonNull(initial, "initial");
    }

    /** What tells it from the variant's other states. */
    public String name() {
        return name;
    }

    /** A new copy. */
    public S create() {
        return initial.get();
    }
}
