package io.tuplock.internal.explore;

import java.util.ArrayList;
import java.util.List;

/** Who ran when: each turn is one backend's unbroken run of transitions. */
public record Schedule(List<Turn> turns) {
    public record Turn(int proc, int transitions) {}

    public static Schedule of(List<Transition> trace) {
        List<Turn> turns = new ArrayList<>();
        for (int start = 0, end = 1; end <= trace.size(); end++) {
            if (end == trace.size() || trace.get(end).proc != trace.get(start).proc) {
                turns.add(new Turn(trace.get(start).proc, end - start));
                start = end;
            }
        }
        return new Schedule(turns);
    }

    public int switches() {
        return Math.max(0, turns.size() - 1);
    }

    /** Follows these turns in one run. It cuts short a turn that cannot go on, and after the last preempts nobody. */
    public Scheduler replay() {
        return new Scheduler() {
            private int turn;
            private int taken;

            @Override
            public int choose(ExploreRuntime runtime, Transition next) {
                for (; turn < turns.size(); turn++, taken = 0) {
                    if (taken < turns.get(turn).transitions && next.allows(turns.get(turn).proc)) {
                        taken++;
                        return turns.get(turn).proc;
                    }
                }
                return next.calmest(next.enabled);
            }
        };
    }
}
