package io.tuplock.internal.explore;

/** Schedules one run after another, each on a new runtime. */
public interface Strategy extends Scheduler {
    /** Learns from the run that has just stopped, and says whether there is another to make. */
    boolean advance(ExploreRuntime finished);

    /** A rough guess, from 0 to 1, at how much of an exhaustive search is done. */
    default double shareDone() {
        return 0;
    }
}
