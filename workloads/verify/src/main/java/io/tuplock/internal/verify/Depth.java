package io.tuplock.internal.verify;

import io.tuplock.internal.explore.Pct;
import io.tuplock.internal.explore.Search;
import io.tuplock.internal.explore.TreeSearch;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/**
 * How far to search.
 *
 * @param preemptions the bound for three sessions and more, or {@link TreeSearch#UNBOUNDED}; if there is none, three
 *     sessions get the default, and more get random schedules only
 * @param maxSchedules where an exhaustive search gives way to a weaker one
 */
public record Depth(OptionalInt preemptions, int maxSchedules, int randomSchedules, long seed) {
    public static final int DEFAULT_PREEMPTIONS = 2;
    public static final Depth DEFAULT = new Depth(OptionalInt.empty(), 20_000, 1_000, 1);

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

    /** What to try, strongest first. The last always comes to an end. */
    List<Stage> stages(int sessions) {
        List<Stage> stages = new ArrayList<>();
        if (sessions <= 2) {
            stages.add(Stage.COMPLETE);
        }
        if (sessions <= 3 || preemptions.isPresent()) {
            int bound = preemptions.orElse(DEFAULT_PREEMPTIONS);
            stages.add(Stage.upTo(bound));
            stages.add(Stage.upTo(Math.min(bound, DEFAULT_PREEMPTIONS)));
        }
        stages.add(Stage.RANDOM);
        return stages.stream().distinct().toList();
    }

    Search search(Stage stage) {
        return stage.isRandom() ? new Pct(seed) : TreeSearch.reduced(stage.bound.getAsInt());
    }

    int limit(Stage stage) {
        return stage.isRandom() ? randomSchedules : maxSchedules;
    }
}
