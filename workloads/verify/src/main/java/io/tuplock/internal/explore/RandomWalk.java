package io.tuplock.internal.explore;

import java.util.SplittableRandom;

/**
 * Random schedules for long programs, where the few switches of {@link Pct} are too few. Each run draws its own temper:
 * how often it preempts, whether a backend that wakes goes on at once or is left behind, and who is slow. So some runs
 * make a waiter wait again at every commit, and others let a long chain grow before it looks. Some preempt only before
 * a page is locked for writing, and let whole statements of others fall into that window.
 */
public final class RandomWalk implements Strategy {
    private static final double[] PREEMPTIONS = {0, 0, 0.005, 0.03, 0.15};

    /** The weight of a backend that is inside a statement, against one that is about to send the next. */
    private static final double[] HASTES = {1e6, 1e6, 1, 0.1, 1e-6};

    private static final double[] SPEEDS = {1, 1, 1, 0.1};
    private static final double TIMER_WEIGHT = 0.2;
    private static final double SHARE_AT_WINDOWS = 0.4;
    private static final double PREEMPTIONS_AT_WINDOWS = 0.3;
    private static final double WINDOW_WEIGHT = 0.3;

    private final SplittableRandom random;
    private final double[] speeds = new double[ExploreRuntime.MAX_PROCS];
    private final boolean prompt;
    private double preemptions;
    private double haste;
    private boolean atWindows;

    public RandomWalk(long seed) {
        this(seed, false);
    }

    /** Never preempts, and lets whoever wakes go on before the next statement is sent, as isolationtester does. */
    public static RandomWalk prompt() {
        return new RandomWalk(0, true);
    }

    private RandomWalk(long seed, boolean prompt) {
        this.prompt = prompt;
        random = new SplittableRandom(seed);
        drawTemper();
    }

    @Override
    public int choose(ExploreRuntime runtime, Transition next) {
        if (next.running != Transition.NOBODY && !mayLeave(runtime.procs().get(next.running).stop)) {
            return next.running;
        }
        int chosen = Transition.NOBODY;
        double total = 0;
        for (int proc = 0; proc < runtime.procs().size(); proc++) {
            if (next.allows(proc)) {
                double weight = speeds[proc] * weightOf(runtime.procs().get(proc));
                total += weight;
                chosen = random.nextDouble() * total < weight ? proc : chosen;
            }
        }
        return chosen;
    }

    @Override
    public boolean advance(ExploreRuntime finished) {
        drawTemper();
        return true;
    }

    private boolean mayLeave(Stop stop) {
        return stop.isStatement() || ((!atWindows || stop.locksPageToWrite()) && random.nextDouble() < preemptions);
    }

    /** Even where wakers are left behind, a new statement gets as far as its first wait. */
    private double weightOf(ExploreProc proc) {
        if (proc.isAsleep()) {
            return TIMER_WEIGHT;
        } else if (atWindows && proc.stop.locksPageToWrite()) {
            return WINDOW_WEIGHT;
        }
        return proc.stop.isStatement() ? 1 : proc.stop.isWakeUp() ? haste : Math.max(haste, 1);
    }

    /** Draws the next run's temper, as {@link #advance} does. */
    public void drawTemper() {
        atWindows = !prompt && random.nextDouble() < SHARE_AT_WINDOWS;
        preemptions = prompt ? 0 : atWindows ? PREEMPTIONS_AT_WINDOWS : pick(PREEMPTIONS);
        haste = prompt ? Double.MAX_VALUE / ExploreRuntime.MAX_PROCS : pick(HASTES);
        for (int proc = 0; proc < speeds.length; proc++) {
            speeds[proc] = pick(SPEEDS);
        }
    }

    private double pick(double[] choices) {
        return choices[random.nextInt(choices.length)];
    }
}
