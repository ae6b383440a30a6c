package io.tuplock.internal.results;

import com.fasterxml.jackson.annotation.JsonValue;
import io.tuplock.internal.statistics.Change;
import io.tuplock.internal.statistics.Verdict;
import java.util.List;
import java.util.Locale;

/**
 * One variant on one workload, modelled again with one cost changed.
 *
 * @param nanos what {@code cost} was set to
 * @param tps each run's throughput
 */
public record Experiment(
        Kind kind,
        String workload,
        String variant,
        String cost,
        double nanos,
        Change change,
        Verdict verdict,
        List<Double> tps) {

    /** What the change is against. */
    public enum Kind {
        /** The same variant with the cost as it was. */
        WHAT_IF,
        /** The baseline, with the cost halved for both. */
        HALVED,
        /** The baseline, with the cost doubled for both. */
        DOUBLED;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
