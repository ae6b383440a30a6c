package io.tuplock.internal.measure;

import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.sim.SimConfig;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The machine that a run on sim models.
 *
 * @param jobs the client program's threads, as pgbench's {@code -j}
 */
public record Model(int cores, int jobs, CostProfile costs) {
    public Model withCost(String cost, double nanos) {
        return new Model(cores, jobs, costs.with(cost, nanos));
    }

    SimConfig config(long seed) {
        return new SimConfig(cores, jobs, costs, seed);
    }

    Map<String, String> settings() {
        Map<String, String> settings = new LinkedHashMap<>();
        settings.put("cores", String.valueOf(cores));
        settings.put("jobs", String.valueOf(jobs));
        settings.put("costs", costs.name());
        // A profile is a file that may change or be lost, so the results say what it held.
        settings.put("cost", String.join(",", differencesFromPostgres()));
        return settings;
    }

    String describe() {
        List<String> differences = differencesFromPostgres();
        boolean overridden = costs.name().equals(CostProfile.POSTGRES) && !differences.isEmpty();
        return String.format(
                Locale.ROOT,
                " on %d client thread%s; %d modelled core%s; %s costs%s",
                jobs,
                jobs == 1 ? "" : "s",
                cores,
                cores == 1 ? "" : "s",
                costs.name(),
                overridden ? " with " + String.join(", ", differences) : "");
    }

    private List<String> differencesFromPostgres() {
        return costs.asMap().entrySet().stream()
                .filter(cost -> cost.getValue() != CostProfile.postgres().nanos(cost.getKey()))
                .map(cost -> cost.getKey() + "="
                        + BigDecimal.valueOf(cost.getValue())
                                .stripTrailingZeros()
                                .toPlainString())
                .toList();
    }
}
