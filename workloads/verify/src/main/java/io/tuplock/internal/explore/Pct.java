package io.tuplock.internal.explore;

import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Probabilistic concurrency testing (Burckhardt, Kothari, Musuvathi and Nagarakatte, 2010). The backend with the
 * highest of some random priorities runs, and at a few random steps it drops below all others. It never runs out.
 */
public final class Pct implements Strategy {
    private static final int MOST_CHANGES = 5;

    private final SplittableRandom random;
    private final double[] priorities = new double[ExploreRuntime.MAX_PROCS];
    private int[] changes = new int[0];

    public Pct(long seed) {
        random = new SplittableRandom(seed);
    }

    @Override
    public int choose(ExploreRuntime runtime, Transition next) {
        int step = runtime.trace().size();
        for (int change : changes) {
            if (change == step && next.running != Transition.NOBODY) {
                priorities[next.running] = -random.nextDouble();
            }
        }
        int best = Transition.NOBODY;
        for (int proc = 0; proc < runtime.procs().size(); proc++) {
            if (next.allows(proc) && (best == Transition.NOBODY || priorities[proc] > priorities[best])) {
                best = proc;
            }
        }
        return best;
    }

    /** The last run's length is the guess at the next one's. */
    @Override
    public boolean advance(ExploreRuntime finished) {
        Arrays.setAll(priorities, unused -> random.nextDouble());
        changes = random.ints(
                        1L + random.nextInt(MOST_CHANGES), 0, finished.trace().size() + 1)
                .toArray();
        return true;
    }
}
