package io.tuplock.internal.text;

import io.tuplock.internal.results.Result;
import io.tuplock.internal.teller.Tellers;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What Alexander Korotkov and Pavel Borisov reported on pgsql-hackers in March 2023. These figures are printed beside
 * ours, and are an input to nothing.
 */
public final class Published {
    public static final List<String> VARIANTS = List.of("master", "no-refetch", "lock-in-update", "combined");
    public static final int CLIENTS = 50;
    public static final int JOBS = 5;

    /** The gain of combined at high contention in their two series, in percent. */
    public static final double LEAST_GAIN = 5;

    public static final double GREATEST_GAIN = 7;

    /** They could not resolve differences under "a couple of percent". */
    public static final double RESOLUTION = 2;

    private static final Map<String, String> HIGH_CONTENTION = Map.of(
            "no-refetch", "no visible effect",
            "lock-in-update", "like combined",
            "combined", "+5% to +7%");

    private Published() {}

    /** Their finding for this result, if it repeats their comparison. */
    public static Optional<String> finding(Result result, Result baseline) {
        boolean theirs = baseline.variant().equals("master")
                && HIGH_CONTENTION.containsKey(result.variant())
                && result.clients() == CLIENTS
                && result.settings().equals(baseline.settings())
                && "0".equals(result.settings().get("think"))
                && Tellers.isAsPublished(result.workload(), result.settings());
        if (!theirs) {
            return Optional.empty();
        }
        return result.workload().equals(Tellers.HIGH_CONTENTION.name())
                ? Optional.ofNullable(HIGH_CONTENTION.get(result.variant()))
                : Optional.of("within 0.7%");
    }
}
