package io.tuplock.internal.explore;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The happens-before order of a run, as vector clocks. Two transitions race if they conflict, and nothing else puts the
 * one before the other. Runs share their beginnings, so the clocks of those are kept from one run to the next.
 */
final class Races {
    /** Hears of each race. */
    @FunctionalInterface
    interface Listener {
        /**
         * Called once for each pair.
         *
         * @param earlier the transition that conflicts with the later one
         * @param reversibleAt where the later one would have to come to go first, or {@link Transition#NOBODY} if it
         *     cannot: before {@code earlier}, or before the latch that kept it out was taken
         */
        void race(int earlier, int reversibleAt, Transition later, int laterIndex);
    }

    /** For each transition and each backend, that backend's last transition that happens before it, or -1. */
    private final List<int[]> clocks = new ArrayList<>();

    private List<Transition> trace = List.of();
    private int procs;

    /** Reports the races whose later transition is at {@code from} or after. */
    void analyse(ExploreRuntime run, int from, Listener listener) {
        trace = run.trace();
        procs = run.procs().size();
        clocks.subList(Math.min(from, clocks.size()), clocks.size()).clear();
        for (int index = clocks.size(); index < trace.size(); index++) {
            clocks.add(clockOf(trace.get(index), index, listener));
        }
        // A run that was cut short may leave a backend waiting for a latch that it could have had first.
        for (int proc = 0; proc < procs; proc++) {
            ExploreProc waiter = run.procs().get(proc);
            if (!waiter.isDone() && !waiter.canRun() && waiter.stop.waitsForLatch()) {
                Transition attempt = new Transition(0, Transition.NOBODY, false);
                attempt.proc = proc;
                attempt.stop = waiter.stop;
                attempt.footprint.add(waiter.stop.key(), Access.WRITE);
                clockOf(attempt, trace.size(), listener);
            }
        }
    }

    /**
     * The backends that could go first at {@code at}, in a run that does everything that does not depend on that
     * transition, and then {@code later}. These are the initials of source-set reduction.
     */
    int initials(int at, Transition later, int laterIndex) {
        int owner = trace.get(at).proc;
        int initials = 0;
        boolean laterIsFree = true;
        for (int index = at + 1; index < laterIndex; index++) {
            Transition between = trace.get(index);
            int[] clock = clocks.get(index);
            if (clock[owner] < at) {
                initials |= followsNothingAfter(at, index) ? 1 << between.proc : 0;
                // Moved, it may write where it only read, so any common object counts.
                laterIsFree &= between.proc != later.proc && !between.footprint.overlaps(later.footprint);
            }
        }
        return laterIsFree ? initials | 1 << later.proc : initials;
    }

    private boolean followsNothingAfter(int at, int index) {
        int[] clock = clocks.get(index);
        for (int proc = 0; proc < procs; proc++) {
            if (clock[proc] > at && clock[proc] != index) {
                return false;
            }
        }
        return previousOf(trace.get(index).proc, index) < at;
    }

    private int[] clockOf(Transition later, int index, Listener listener) {
        int previous = previousOf(later.proc, index);
        int[] before = previous < 0 ? never() : clocks.get(previous);
        int[] clock = before.clone();
        for (int earlier = index - 1; earlier >= 0; earlier--) {
            Transition other = trace.get(earlier);
            // A timer fires only after everything else that could happen.
            if (clock[other.proc] >= earlier || !(later.isTimeout || other.footprint.conflictsWith(later.footprint))) {
                continue;
            }
            if (!later.isTimeout) {
                listener.race(earlier, reversibleAt(earlier, later, before), later, index);
            }
            int[] theirs = clocks.get(earlier);
            for (int proc = 0; proc < procs; proc++) {
                clock[proc] = Math.max(clock[proc], theirs[proc]);
            }
        }
        clock[later.proc] = index;
        return clock;
    }

    private int reversibleAt(int earlier, Transition later, int[] clockBeforeLater) {
        Transition other = trace.get(earlier);
        Hold obstacle = Hold.blocking(other.heldAtStart, later.stop);
        int at = obstacle == null ? earlier : obstacle.since();
        return earlier == later.waker || clockBeforeLater[other.proc] >= at ? Transition.NOBODY : at;
    }

    private int previousOf(int proc, int index) {
        int previous = index - 1;
        while (previous >= 0 && trace.get(previous).proc != proc) {
            previous--;
        }
        return previous;
    }

    private int[] never() {
        int[] clock = new int[procs];
        Arrays.fill(clock, -1);
        return clock;
    }
}
