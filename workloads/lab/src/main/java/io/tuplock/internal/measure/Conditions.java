package io.tuplock.internal.measure;

import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.io.Durations;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Everything about a run but its target, workload, variant and seed.
 *
 * @param think each client's pause between transactions
 * @param rate the transactions due each second, over all clients; zero for as many as they can
 * @param latencyLimit pgbench's {@code -L}; zero for none
 * @param vacuumEvery zero for never
 */
public record Conditions(
        int clients,
        Length warmUp,
        Length length,
        Duration think,
        double rate,
        Duration latencyLimit,
        Duration vacuumEvery,
        Limits limits)
        implements Serializable {

    public static final int MAX_CLIENTS = 5000;

    /** What the engine is opened with. */
    public record Limits(long maxMemoryBytes, long firstXid, Duration deadlockTimeout) implements Serializable {
        public static final Limits DEFAULT = new Limits(1L << 30, 3, Duration.ofSeconds(1));

        public Engine.Options engineOptions() {
            return new Engine.Options(maxMemoryBytes, (int) firstXid);
        }
    }

    /** With no think time, no vacuum and the usual limits. */
    public static Conditions of(int clients, Length warmUp, Length length) {
        return new Conditions(clients, warmUp, length, Duration.ZERO, 0, Duration.ZERO, Duration.ZERO, Limits.DEFAULT);
    }

    public Conditions lasting(Length otherWarmUp, Length otherLength) {
        return new Conditions(clients, otherWarmUp, otherLength, think, rate, latencyLimit, vacuumEvery, limits);
    }

    /** By the options' long names, for the results. */
    public Map<String, String> settings() {
        Map<String, String> settings = new LinkedHashMap<>();
        settings.put("clients", String.valueOf(clients));
        settings.put("length", length.describe());
        settings.put("warmup", warmUp.describe());
        settings.put("think", Durations.format(think));
        if (rate > 0) {
            settings.put("rate", rateText());
        }
        if (!latencyLimit.isZero()) {
            settings.put("latency-limit", Durations.format(latencyLimit));
        }
        settings.put("vacuum-every", Durations.format(vacuumEvery));
        settings.put("deadlock-timeout", Durations.format(limits.deadlockTimeout()));
        settings.put("first-xid", String.valueOf(limits.firstXid()));
        return settings;
    }

    /** Who runs, on what, and for how long. */
    public List<String> describe(Target target) {
        String who = String.format(Locale.ROOT, "%,d client%s", clients, clients == 1 ? "" : "s");
        String thinking = think.isZero() ? "" : " that think for " + Durations.format(think);
        String paced = rate == 0
                ? ""
                : " Transactions are due at random, " + rateText() + " a second; latency counts from then.";
        String limited = latencyLimit.isZero() ? "" : " The latency limit is " + Durations.format(latencyLimit) + ".";
        return List.of(
                who + thinking + target.describe() + paced + limited,
                "Each run: " + length.describe() + ", after a warm-up of " + warmUp.describe() + " from a fresh table; "
                        + (vacuumEvery.isZero() ? "no vacuum" : "vacuum every " + Durations.format(vacuumEvery)) + ".");
    }

    public String rateText() {
        return BigDecimal.valueOf(rate).stripTrailingZeros().toPlainString();
    }
}
