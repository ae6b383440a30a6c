package io.tuplock.internal.explore;

import java.util.ArrayList;
import java.util.List;

/** Who ran when: each turn is one backend's unbroken run of transitions. */
public record Schedule(List<Turn> turns) {
    public record Turn(int proc, int transitions) {}

    public static Schedule of(List<Transition> trace) {
        List<Turn> turns = new ArrayList<>();
        int steps = 0;
        for (int i = 0; i < trace.size(); i++) {
            steps += trace.get(i).steps;
            if (i + 1 == trace.size() || trace.get(i + 1).proc != trace.get(i).proc) {
                turns.add(new Turn(trace.get(i).proc, steps));
                steps = 0;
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
