package io.tuplock.internal.explore;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A depth-first search of the tree of schedules, which runs each from the start.
 *
 * <p>Unbounded, it is source-set reduction with sleep sets (Abdulla, Aronis, Jonsson and Sagonas, 2014). That would
 * lose schedules under a bound, since the one that it keeps of a class may need more preemptions than another. So the
 * bounded search prunes only where moving a transition cannot add a preemption: it preempts a backend only before a
 * transition that has a race, and does not go back to it until something has conflicted with that transition.
 */
public final class TreeSearch implements Strategy {
    public static final int UNBOUNDED = Integer.MAX_VALUE;

    private enum Pruning {
        NONE,
        RACES,
        /** Nothing is pruned, but only the choices of {@link #statementChoices} exist. */
        STATEMENTS
    }

    /** One choice on the way to the current run. */
    private static final class Node {
        final Transition choices;
        final int preemptions;

        /** For each backend that need not go first here, what it would do. */
        final @Nullable Footprint[] asleep;

        int chosen;
        int wanted;
        int tried;
        int finished;

        Node(Transition choices, int preemptions, @Nullable Footprint[] asleep) {
            this.choices = choices;
            this.preemptions = preemptions;
            this.asleep = asleep;
            for (int proc = 0; proc < asleep.length; proc++) {
                tried |= asleep[proc] == null ? 0 : 1 << proc;
            }
        }

        int preemptionsAfter(int proc) {
            return preemptions + (choices.running == Transition.NOBODY || choices.running == proc ? 0 : 1);
        }
    }

    private final Pruning pruning;
    private final int bound;
    private final Grain grain;
    private final List<Node> path = new ArrayList<>();
    private final Races races = new Races();
    private int firstNew;

    private TreeSearch(Pruning pruning, int bound, Grain grain) {
        this.grain = grain;
        this.pruning = pruning;
        this.bound = bound;
    }

    /** Reaches every outcome that some schedule with at most so many preemptions has. */
    public static TreeSearch reduced(int preemptions) {
        return reduced(preemptions, Grain.FINE);
    }

    public static TreeSearch reduced(int preemptions, Grain grain) {
        return new TreeSearch(Pruning.RACES, preemptions, grain);
    }

    /** Runs every such schedule, to check the reduction against. */
    public static TreeSearch bruteForce(int preemptions) {
        return new TreeSearch(Pruning.NONE, preemptions, Grain.FINE);
    }

    /** Runs every schedule that isolationtester could bring about. */
    public static TreeSearch wholeStatements() {
        return new TreeSearch(Pruning.STATEMENTS, UNBOUNDED, Grain.COARSE);
    }

    @Override
    public Grain grain() {
        return grain;
    }

    @Override
    public boolean needsFootprints() {
        return pruning == Pruning.RACES;
    }

    /** Takes the branches of each choice to be of one size. */
    @Override
    public double shareDone() {
        double done = 0;
        double weight = 1;
        for (Node node : path) {
            weight /= node.finished + Integer.bitCount((node.wanted | 1 << node.chosen) & ~node.tried);
            done += weight * node.finished;
        }
        return done;
    }

    @Override
    public int choose(ExploreRuntime runtime, Transition next) {
        int depth = runtime.trace().size();
        if (depth < path.size()) {
            Node known = path.get(depth);
            if (known.choices.enabled != next.enabled) {
                throw new DivergedException(depth);
            }
            return known.chosen;
        }
        if (pruning == Pruning.RACES && bound != UNBOUNDED) {
            preemptBeforeObstacles(runtime.procs());
        }
        Node node = newNode(runtime, next);
        int allowed = pruning == Pruning.STATEMENTS ? statementChoices(runtime, next) : next.enabled;
        node.chosen = next.calmest(allowed & ~node.tried);
        if (node.chosen != Transition.NOBODY) {
            boolean free = bound != UNBOUNDED && next.running == Transition.NOBODY;
            node.wanted = pruning != Pruning.RACES || next.allSleep || free ? allowed : 0;
            path.add(node);
        }
        return node.chosen;
    }

    @Override
    public boolean advance(ExploreRuntime finished) {
        List<Transition> trace = finished.trace();
        if (trace.size() < path.size()) {
            throw new DivergedException(trace.size());
        }
        if (pruning == Pruning.RACES) {
            races.analyse(finished, firstNew, bound == UNBOUNDED ? this::reverse : this::preemptBefore);
        }
        for (firstNew = path.size() - 1; firstNew >= 0; path.remove(firstNew--)) {
            Node node = path.get(firstNew);
            node.tried |= 1 << node.chosen;
            node.finished++;
            if (pruning == Pruning.RACES && (bound == UNBOUNDED || node.chosen == node.choices.running)) {
                node.asleep[node.chosen] = trace.get(firstNew).footprint;
            }
            node.chosen = node.choices.calmest(node.wanted & ~node.tried);
            if (node.chosen != Transition.NOBODY && node.preemptionsAfter(node.chosen) <= bound) {
                return true;
            }
        }
        return false;
    }

    private Node newNode(ExploreRuntime runtime, Transition next) {
        @Nullable Footprint[] asleep = new Footprint[runtime.procs().size()];
        if (path.isEmpty()) {
            return new Node(next, 0, asleep);
        }
        Node parent = path.get(path.size() - 1);
        Transition last = runtime.trace().get(path.size() - 1);
        for (int proc = 0; proc < asleep.length; proc++) {
            Footprint sleeper = parent.asleep[proc];
            boolean sleepsOn = sleeper != null
                    && !last.isTimeout
                    && !sleeper.conflictsWith(last.footprint)
                    && !(bound != UNBOUNDED
                            && mayUnblock(sleeper, runtime.procs().get(last.proc)));
            asleep[proc] = sleepsOn ? sleeper : null;
        }
        return new Node(next, parent.preemptionsAfter(parent.chosen), asleep);
    }

    /** Leaving a blocked backend is free. Had the sleeper gone first, it might have been a preemption. */
    private static boolean mayUnblock(Footprint sleeper, ExploreProc proc) {
        return !proc.isDone() && !proc.canRun() && sleeper.has(proc.stop.key());
    }

    private void reverse(int earlier, int reversibleAt, Transition later, int laterIndex) {
        if (reversibleAt == Transition.NOBODY) {
            return;
        }
        Node node = path.get(reversibleAt);
        int initials = races.initials(reversibleAt, later, laterIndex) & node.choices.enabled;
        if (initials == 0) {
            node.wanted = node.choices.enabled;
        } else if ((initials & (node.wanted | node.tried)) == 0) {
            node.wanted |= Integer.lowestOneBit(initials);
        }
    }

    private void preemptBefore(int earlier, int reversibleAt, Transition later, int laterIndex) {
        tryEveryoneAt(earlier);
        if (reversibleAt != Transition.NOBODY) {
            tryEveryoneAt(reversibleAt);
        }
    }

    /** By the time a waiter gets its latch, later holders may hide its race with this one, beyond the bound's reach. */
    private void preemptBeforeObstacles(List<ExploreProc> procs) {
        for (ExploreProc waiter : procs) {
            for (int holder = 0; holder < procs.size() && !waiter.isDone() && !waiter.canRun(); holder++) {
                Hold obstacle = Hold.blocking(procs.get(holder).holds, waiter.stop);
                if (obstacle != null && obstacle.since() >= 0) {
                    tryEveryoneAt(obstacle.since());
                }
            }
        }
    }

    private void tryEveryoneAt(int depth) {
        path.get(depth).wanted = path.get(depth).choices.enabled;
    }

    /** A statement is sent only when all others have ended or sleep, and those that wake go on one at a time. */
    private static int statementChoices(ExploreRuntime runtime, Transition next) {
        int busy = 0;
        for (int proc = 0; proc < runtime.procs().size(); proc++) {
            busy |= next.allows(proc)
                            && !runtime.procs().get(proc).stop.isStatement()
                            && !runtime.procs().get(proc).isAsleep()
                    ? 1 << proc
                    : 0;
        }
        return busy == 0 ? next.enabled : 1 << next.calmest(busy);
    }
}
