package io.tuplock.variant;

import java.util.List;
import java.util.function.Supplier;

/** Finds variants by name. Thread-safe. */
public final class Variants {
    private static final List<Supplier<Variant>> BUILT_IN =
            List.of(Master::new, NoRefetch::new, LockInUpdate::new, Combined::new, EagerSlot::new);

    private Variants() {}

    /** The built-in variants, {@code master} first. */
    public static List<String> names() {
        return BUILT_IN.stream().map(factory -> factory.get().name()).toList();
    }

    /**
     * Makes a fresh instance, for one database.
     *
     * @throws IllegalArgumentException if there is no such variant; the message lists those that there are
     */
    public static Variant create(String name) {
        return BUILT_IN.stream()
                .map(Supplier::get)
                .filter(variant -> variant.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "unknown variant '" + name + "': choose from " + String.join(", ", names())));
    }
}
