package io.tuplock.internal.validation;

import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.cost.MachineCost;
import io.tuplock.internal.runtime.Step;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Fits two costs to two one-client points. An update in autocommit is a statement and one round trip, and between BEGIN
 * and COMMIT it is the same statement and three. Neither cost is ever spent under a page lock.
 */
final class Fit {
    static final Point ONE_TRIP = new Point(ValidationLoad.AUTOCOMMIT, 1);
    static final Point THREE_TRIPS = new Point(ValidationLoad.BLOCK_100, 1);

    private static final List<MachineCost> TRIP = List.of(MachineCost.SERVER_ROUND_TRIP, MachineCost.CLIENT_ROUND_TRIP);

    private Fit() {}

    /** How much longer a transaction really takes than it does in the model. */
    static double excessNanos(Observation real, Observation modelled) {
        return 1e9 / real.tps() - 1e9 / modelled.tps();
    }

    /** The costs that make up both excesses. The two ends of a round trip keep their proportion. */
    static Map<String, Double> costs(CostProfile shipped, double oneTripExcess, double threeTripsExcess) {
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
