package io.tuplock.internal.measure;

import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.runtime.LogDevice;
import io.tuplock.internal.sim.SimConfig;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A machine in virtual time. Its runs share nothing, and may go side by side.
 *
 * @param jobs the client program's threads, as pgbench's {@code -j}
 */
public record ModelledTarget(int cores, int jobs, CostProfile costs) implements Target {
    public ModelledTarget withCost(String cost, double nanos) {
        return new ModelledTarget(cores, jobs, costs.with(cost, nanos));
    }

    @Override
    public EngineKind kind() {
        return EngineKind.SIM;
    }

    @Override
    public Run run(RunSpec spec, Pulse pulse) throws InterruptedException {
        return Runner.alone(stage(spec), spec, pulse);
    }

    /** Has specs that differ only in their variants take turns on one table, which the first loads and ages. */
    public List<Run> runInTurns(List<RunSpec> specs, long usualPages) throws InterruptedException {
        return Runner.inTurns(stage(specs.get(0)), specs, usualPages);
    }

    private Stage stage(RunSpec spec) {
        return new ModelledStage(new SimConfig(cores, jobs, costs, spec.seed()));
    }

    @Override
    public Map<String, String> settings() {
        Map<String, String> settings = new LinkedHashMap<>();
        settings.put("cores", String.valueOf(cores));
        settings.put("jobs", String.valueOf(jobs));
        settings.put("costs", costs.name());
        // A profile is a file that may change or be lost, so the results say what it held.
        settings.put("cost", String.join(",", differencesFromPostgres()));
        return settings;
    }

    @Override
    public String describe() {
        List<String> differences = differencesFromPostgres();
        boolean overridden = costs.name().equals(CostProfile.POSTGRES) && !differences.isEmpty();
        return String.format(
                Locale.ROOT,
                " on %d client thread%s; %d modelled core%s; %s costs%s. %s",
                jobs,
                jobs == 1 ? "" : "s",
                cores,
                cores == 1 ? "" : "s",
                costs.name(),
                overridden ? " with " + String.join(", ", differences) : "",
                LogDevice.describe(costs.flushLatency()));
    }

    private List<String> differencesFromPostgres() {
        Map<String, Double> shipped = CostProfile.postgres().asMap();
        return costs.asMap().entrySet().stream()
                .filter(cost -> !cost.getValue().equals(shipped.get(cost.getKey())))
                .map(cost -> cost.getKey() + "="
                        + BigDecimal.valueOf(cost.getValue())
                                .stripTrailingZeros()
                                .toPlainString())
                .toList();
    }
}
