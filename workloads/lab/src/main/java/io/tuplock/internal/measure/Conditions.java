package io.tuplock.internal.measure;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.io.Durations;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.sim.SimConfig;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everything about a run but its workload, variant and seed.
 *
 * @param model the machine to model, or null to run on threads
 * @param think each client's pause between transactions
 * @param rate the transactions due each second, over all clients; zero for as many as they can
 * @param vacuumEvery zero for never
 */
public record Conditions(
        @Nullable Model model,
        int clients,
        Length warmUp,
        Length length,
        Duration think,
        double rate,
        Duration vacuumEvery,
        Limits limits)
        implements Serializable {

    public static final int MAX_CLIENTS = 5000;

    /** What the engine is opened with. */
    public record Limits(long maxMemoryBytes, long firstXid, Duration deadlockTimeout) implements Serializable {
        public static final Limits DEFAULT = new Limits(1L << 30, 3, Duration.ofSeconds(1));
    }

    public Conditions {
        if (model != null && timeOf(warmUp).plus(timeOf(length)).compareTo(Duration.ofDays(SimConfig.MAX_DAYS)) > 0) {
            throw new BadInputException(
                    "-T and --warmup come to more than the limit of " + SimConfig.MAX_DAYS + " days of virtual time");
        }
    }

    private static Duration timeOf(Length length) {
        return length instanceof Length.Time time ? time.duration() : Duration.ZERO;
    }

    /** With no think time, no vacuum and the usual limits. */
    public static Conditions of(@Nullable Model model, int clients, Length warmUp, Length length) {
        return new Conditions(model, clients, warmUp, length, Duration.ZERO, 0, Duration.ZERO, Limits.DEFAULT);
    }

    public EngineKind engine() {
        return model == null ? EngineKind.THREADS : EngineKind.SIM;
    }

    public Conditions withModel(Model other) {
        return new Conditions(other, clients, warmUp, length, think, rate, vacuumEvery, limits);
    }

    /** By the options' long names, for the results. */
    public Map<String, String> settings() {
        Map<String, String> settings = new LinkedHashMap<>(model == null ? Map.of() : model.settings());
        settings.put("clients", String.valueOf(clients));
        settings.put("length", length.describe());
        settings.put("warmup", warmUp.describe());
        settings.put("think", Durations.format(think));
        if (rate > 0) {
            settings.put("rate", rateText());
        }
        settings.put("vacuum-every", Durations.format(vacuumEvery));
        settings.put("deadlock-timeout", Durations.format(limits.deadlockTimeout()));
        settings.put("first-xid", String.valueOf(limits.firstXid()));
        return settings;
    }

    /** Who runs, and on what. */
    public String describeMachine() {
        String who = String.format(Locale.ROOT, "%,d client%s", clients, clients == 1 ? "" : "s");
        String thinking = think.isZero() ? "" : " that think for " + Durations.format(think);
        String paced = rate == 0
                ? ""
                : " Transactions are due at random, " + rateText() + " a second; latency counts from then.";
        int cores = Runtime.getRuntime().availableProcessors();
        return who + thinking + (model == null ? ", each a thread, on " + cores + " real cores" : model.describe())
                + "." + paced;
    }

    private String rateText() {
        return BigDecimal.valueOf(rate).stripTrailingZeros().toPlainString();
    }

    /** How long each run is. */
    public String describeRun() {
        return length.describe() + " on a fresh table, after a warm-up of " + warmUp.describe() + "; "
                + (vacuumEvery.isZero() ? "no vacuum" : "vacuum every " + Durations.format(vacuumEvery)) + ".";
    }
}
