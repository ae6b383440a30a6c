package io.tuplock.internal.explore;

/** Schedules one run after another, each on a new runtime. */
public interface Search extends Scheduler {
    /** Learns from the run that has just stopped, and says whether there is another to make. */
    boolean advance(ExploreRuntime finished);
}
