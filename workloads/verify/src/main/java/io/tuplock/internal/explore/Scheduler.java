package io.tuplock.internal.explore;

/** Decides who runs at each stop of one run. */
@FunctionalInterface
public interface Scheduler {
    /** One of those whom {@code next} allows, or -1 to give the run up. The runtime's trace ends just before it. */
    int choose(ExploreRuntime runtime, Transition next);

    default Grain grain() {
        return Grain.FINE;
    }

    /** Whether it looks at what each transition touched. Noting that takes much of a long run's time. */
    default boolean needsFootprints() {
        return false;
    }
}
