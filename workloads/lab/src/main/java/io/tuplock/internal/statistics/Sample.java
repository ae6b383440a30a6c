package io.tuplock.internal.statistics;

import java.util.Collection;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/** One figure from each of several independent rounds. */
public record Sample(int size, double mean, double variance) {
    public static Sample of(double... figures) {
        if (figures.length == 0) {
            throw new IllegalArgumentException("a sample needs a run");
        }
        return new Sample(figures.length, StatUtils.mean(figures), StatUtils.variance(figures));
    }

    public static <T> Sample of(Collection<T> runs, ToDoubleFunction<? super T> figure) {
        return of(runs.stream().mapToDouble(figure).toArray());
    }

    /** An arm's figure less the baseline's, in each round that both have. What a round's runs share cancels. */
    public static <T> Sample ofDifferences(List<T> baseline, List<T> arm, ToDoubleFunction<? super T> figure) {
        return of(IntStream.range(0, Math.min(baseline.size(), arm.size()))
                .mapToDouble(round -> figure.applyAsDouble(arm.get(round)) - figure.applyAsDouble(baseline.get(round)))
                .toArray());
    }
}
