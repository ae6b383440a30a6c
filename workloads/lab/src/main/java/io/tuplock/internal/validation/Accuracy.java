package io.tuplock.internal.validation;

import io.tuplock.internal.statistics.Sample;
import java.util.List;
import java.util.Map;

/**
 * All that a validation found.
 *
 * @param fittedCosts what the two one-client points made of the costs that they fit, in nanoseconds
 */
public record Accuracy(
        int formatVersion,
        String postgresVersion,
        int cores,
        int seconds,
        Map<String, Double> fittedCosts,
        List<Row> rows) {
    static final int FORMAT_VERSION = 1;

    /**
     * One point, four ways.
     *
     * @param postgres each run
     * @param shipped the model with the {@code postgres} profile
     * @param fitted the model with the fitted costs
     */
    public record Row(
            ValidationLoad scenario,
            int clients,
            List<Observation> postgres,
            Observation shipped,
            Observation fitted,
            Observation threads) {
        Observation real() {
            return Observation.mean(postgres);
        }

        /** Half the width of the 95% interval of PostgreSQL's throughput. */
        double margin() {
            return Sample.of(postgres, Observation::tps).margin();
        }

        boolean isFittedTo() {
            return List.of(Fit.ONE_TRIP, Fit.THREE_TRIPS).contains(new Point(scenario, clients));
        }
    }
}
