package io.tuplock.internal.explore;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntBinaryOperator;

/**
 * Makes one run of a scenario from which some sessions or statements were dropped, switching where a run of the whole
 * one did. Steps cannot be counted for that, so each turn lasts until its backend comes to the same kind of stop.
 */
public final class Imitation implements Strategy {
    /** A backend is in its nth statement, or before it, and has passed so many stops like this one in it. */
    private record Cue(int proc, int statement, String stop, int passed) {}

    /** How far one backend has come. */
    private static final class Headway {
        private final Map<String, Integer> passed = new HashMap<>();
        private int statements;

        Cue at(int proc, Stop stop) {
            return stop.isStatement()
                    ? new Cue(proc, statements, "", 0)
                    : new Cue(proc, statements - 1, stop.toString(), passed.getOrDefault(stop.toString(), 0));
        }

        void pass(Stop stop) {
            if (stop.isStatement()) {
                statements++;
                passed.clear();
            }
            passed.merge(stop.toString(), 1, Integer::sum);
        }
    }

    private final List<Cue> cues = new ArrayList<>();
    private final List<Integer> formerProcs;
    private final IntBinaryOperator formerStatement;
    private final Map<Integer, Headway> headways = new HashMap<>();
    private int turn;

    /**
     * @param model the run of the whole scenario, at the fine grain
     * @param formerProcs for each backend, its number in that run
     * @param formerStatement for a backend and the number of one of its statements, that statement's number in that run
     */
    public Imitation(ExploreRuntime model, List<Integer> formerProcs, IntBinaryOperator formerStatement) {
        this.formerProcs = formerProcs;
        this.formerStatement = formerStatement;
        Map<Integer, Integer> lastTurns = new HashMap<>();
        for (Transition each : model.trace()) {
            if (cues.isEmpty() || cues.get(cues.size() - 1).proc != each.proc) {
                Integer last = lastTurns.put(each.proc, cues.size());
                if (last != null) {
                    cues.set(last, headwayOf(each.proc).at(each.proc, each.stop));
                }
                cues.add(new Cue(each.proc, Integer.MAX_VALUE, "", 0));
            }
            headwayOf(each.proc).pass(each.stop);
        }
        // A backend's last turn ended where the run left it. One that had finished never comes to that stop again.
        lastTurns.forEach((proc, last) -> {
            if (last < cues.size() - 1) {
                cues.set(last, headwayOf(proc).at(proc, model.procs().get(proc).stop));
            }
        });
        headways.clear();
    }

    @Override
    public int choose(ExploreRuntime runtime, Transition next) {
        while (turn < cues.size() && !goesOn(runtime, next, cues.get(turn))) {
            turn++;
        }
        int chosen = turn < cues.size() ? formerProcs.indexOf(cues.get(turn).proc) : next.calmest(next.enabled);
        headwayOf(chosen).pass(runtime.procs().get(chosen).stop);
        return chosen;
    }

    @Override
    public boolean advance(ExploreRuntime finished) {
        return false;
    }

    private boolean goesOn(ExploreRuntime runtime, Transition next, Cue cue) {
        int proc = formerProcs.indexOf(cue.proc);
        if (proc < 0 || !next.allows(proc)) {
            return false;
        }
        Cue now = headwayOf(proc).at(proc, runtime.procs().get(proc).stop);
        int statement = formerStatement.applyAsInt(proc, now.statement);
        return statement < cue.statement
                || (statement == cue.statement && !(now.stop.equals(cue.stop) && now.passed >= cue.passed));
    }

    private Headway headwayOf(int proc) {
        return headways.computeIfAbsent(proc, unused -> new Headway());
    }
}
