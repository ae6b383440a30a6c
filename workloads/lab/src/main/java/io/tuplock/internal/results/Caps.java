package io.tuplock.internal.results;

import java.util.Map;
import java.util.Optional;

/** What, other than the server, limits a result's throughput. Under such a cap a slower server can look the same. */
public final class Caps {
    /** The setting of a workload whose scripts sleep. */
    public static final String SLEEPS = "sleeps";

    /** Requests begin to queue for the client threads well before those are busy all the time. */
    private static final double BUSY_SHARE = 0.8;

    private Caps() {}

    /** A clause that names the cap, and the way to lift it. */
    public static Optional<String> on(Result result) {
        Map<String, String> settings = result.settings();
        double busy = result.figure(Run.CLIENT_BUSY_SHARE);
        if (settings.containsKey("rate")) {
            return Optional.of("--rate caps the throughput, so compare the latencies");
        } else if (busy >= BUSY_SHARE) {
            return Optional.of("the client threads cap the throughput, being busy for " + Math.round(100 * busy)
                    + "% of the time" + (isOneEach(result) ? "" : ", and a larger -j lifts that"));
        }
        return pause(settings);
    }

    /** Whether the clients wait on purpose. */
    public static boolean paces(Result result) {
        return result.settings().containsKey("rate") || pause(result.settings()).isPresent();
    }

    private static Optional<String> pause(Map<String, String> settings) {
        if (!settings.getOrDefault("think", "0").equals("0")) {
            return Optional.of("the clients' think time (--think) caps the throughput");
        } else if (!settings.getOrDefault("hold", "0").equals("0")) {
            return Optional.of("the clients' pause before each commit (--hold) caps the throughput");
        }
        return settings.containsKey(SLEEPS) ? Optional.of("the script's sleep caps the throughput") : Optional.empty();
    }

    private static boolean isOneEach(Result result) {
        return String.valueOf(result.clients()).equals(result.settings().get("jobs"));
    }
}
