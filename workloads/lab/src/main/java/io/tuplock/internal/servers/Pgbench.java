package io.tuplock.internal.servers;

import io.tuplock.internal.io.Durations;
import io.tuplock.internal.measure.Conditions;
import io.tuplock.internal.measure.RunSpec;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * How a server is driven.
 *
 * @param jobs pgbench's threads
 * @param given settings that the user gave, which override the workload's
 */
public record Pgbench(Programs programs, int jobs, Map<String, String> given) {
    public Pgbench {
        programs.require("pgbench", "psql");
    }

    Map<String, String> settings() {
        Map<String, String> settings = new LinkedHashMap<>(Map.of("jobs", String.valueOf(jobs)));
        given.forEach((name, value) -> settings.put("set." + name, value));
        return settings;
    }

    /** Goes between the clients and the server's name. */
    String describe() {
        return " on " + jobs + " thread" + (jobs == 1 ? "" : "s") + " of pgbench; ";
    }

    Map<String, String> sessionSettings(RunSpec spec) {
        Map<String, String> settings = new LinkedHashMap<>();
        Duration deadlockTimeout = spec.conditions().limits().deadlockTimeout();
        // Only a superuser may set it at all.
        if (!deadlockTimeout.equals(Conditions.Limits.DEFAULT.deadlockTimeout())) {
            settings.put("deadlock_timeout", Durations.format(deadlockTimeout));
        }
        settings.putAll(spec.workload().scriptForm().settings());
        settings.putAll(given);
        return settings;
    }
}
