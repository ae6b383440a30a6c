package io.tuplock.internal.validation;

import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.cost.MachineCost;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.runtime.Step;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * Fits two costs to two one-client points. An update in autocommit is a statement and one round trip, and between BEGIN
 * and COMMIT it is the same statement and three. Neither cost is ever spent under a page lock.
 */
final class Fit {
    /** With one round trip, and with three. */
    static final List<Validation.Point> POINTS = List.of(
            new Validation.Point(ValidationLoad.AUTOCOMMIT, 1), new Validation.Point(ValidationLoad.BLOCK_100, 1));

    private static final List<MachineCost> TRIP = List.of(MachineCost.SERVER_ROUND_TRIP, MachineCost.CLIENT_ROUND_TRIP);

    private Fit() {}

    /** The costs that make up what the model lacks at both points. The two ends of a round trip keep their proportion. */
    static Map<String, Double> costs(
            CostProfile shipped, Function<Validation.Point, Result> real, Function<Validation.Point, Result> modelled) {
        ToDoubleFunction<Validation.Point> excessNanos = point ->
                1e9 / real.apply(point).tps() - 1e9 / modelled.apply(point).tps();
        double oneTripExcess = excessNanos.applyAsDouble(POINTS.get(0));
        double threeTripsExcess = excessNanos.applyAsDouble(POINTS.get(1));
        double trip = TRIP.stream().mapToDouble(shipped::nanos).sum();
        double perTrip = Math.max(-trip, (threeTripsExcess - oneTripExcess) / 2);
        Map<String, Double> fitted = new LinkedHashMap<>();
        fitted.put(
                Step.STATEMENT.label(),
                Math.rint(Math.max(0, shipped.nanos(Step.STATEMENT) + oneTripExcess - perTrip)));
        TRIP.forEach(end -> fitted.put(end.label(), Math.rint(shipped.nanos(end) * (1 + perTrip / trip))));
        return fitted;
    }
}
