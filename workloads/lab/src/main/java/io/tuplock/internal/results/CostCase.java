package io.tuplock.internal.results;

import com.fasterxml.jackson.annotation.JsonValue;
import io.tuplock.internal.statistics.Estimate;
import io.tuplock.internal.statistics.Verdict;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * One variant on one workload, modelled again with one cost changed.
 *
 * @param settings those of the results that it stands beside
 * @param nanos what {@code cost} was set to
 * @param tps each run's throughput
 */
public record CostCase(
        Kind kind,
        String workload,
        Map<String, String> settings,
        String variant,
        String cost,
        double nanos,
        Estimate change,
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

    /** Whether it repeats the comparison that this result is from. */
    public boolean standsBeside(Result result) {
        return result.engine() == EngineKind.SIM
                && workload.equals(result.workload())
                && settings.equals(result.settings());
    }

    public CostCase withSettings(Map<String, String> others) {
        return new CostCase(kind, workload, others, variant, cost, nanos, change, verdict, tps);
    }
}
