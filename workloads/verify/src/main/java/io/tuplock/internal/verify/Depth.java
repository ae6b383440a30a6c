package io.tuplock.internal.verify;

import io.tuplock.internal.explore.Grain;
import io.tuplock.internal.explore.Pct;
import io.tuplock.internal.explore.Strategy;
import io.tuplock.internal.explore.TreeSearch;
import io.tuplock.internal.scenario.Premises;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/**
 * How far to search.
 *
 * @param preemptions the bound for three sessions and more, or {@link TreeSearch#UNBOUNDED}; if there is none, three
 *     sessions get the default, and more get random schedules only
 * @param maxSchedules where an exhaustive search gives way to a weaker one
 * @param grain where an exhaustive search switches. Random ones switch anywhere
 */
public record Depth(OptionalInt preemptions, int maxSchedules, int randomSchedules, long seed, Grain grain) {
    public static final int DEFAULT_PREEMPTIONS = 2;
    public static final Depth DEFAULT =
            new Depth(OptionalInt.empty(), 20_000, 1_000, Premises.NONE.seed(), Grain.COARSE);

    /** Three sessions or more are searched completely if so few schedules do it, as where one of them is idle. */
    private static final int FEW_SCHEDULES = 500;

    /** One way to search: exhaustively up to a bound, or with none at random. */
    public record Stage(OptionalInt bound) {
        static final Stage COMPLETE = upTo(TreeSearch.UNBOUNDED);
        static final Stage RANDOM = new Stage(OptionalInt.empty());

        static Stage upTo(int preemptions) {
            return new Stage(OptionalInt.of(preemptions));
        }

        public boolean isComplete() {
            return equals(COMPLETE);
        }

        public boolean isRandom() {
            return bound.isEmpty();
        }
    }

    /** A stage, and the most schedules that it may take. Giving up one that is only {@code hoped} for is no news. */
    record Attempt(Stage stage, int limit, boolean hoped) {}

    /** What to try, strongest first. The last always comes to an end. */
    List<Attempt> attempts(int sessions) {
        List<Attempt> attempts = new ArrayList<>();
        if (sessions <= 2) {
            attempts.add(new Attempt(Stage.COMPLETE, maxSchedules, false));
        } else if (preemptions.isEmpty() && sessions <= 4) {
            attempts.add(new Attempt(Stage.COMPLETE, Math.min(FEW_SCHEDULES, maxSchedules), true));
        }
        if (sessions <= 3 || preemptions.isPresent()) {
            int bound = preemptions.orElse(DEFAULT_PREEMPTIONS);
            attempts.add(new Attempt(Stage.upTo(bound), maxSchedules, false));
            attempts.add(new Attempt(Stage.upTo(Math.min(bound, DEFAULT_PREEMPTIONS)), maxSchedules, false));
        }
        attempts.add(new Attempt(Stage.RANDOM, randomSchedules, false));
        return attempts.stream().distinct().toList();
    }

    Strategy strategy(Stage stage) {
        return stage.isRandom() ? new Pct(seed) : TreeSearch.reduced(stage.bound.getAsInt(), grain);
    }
}
