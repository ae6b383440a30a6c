package io.tuplock.internal.measure;

import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Histograms;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.sim.SimConfig;
import io.tuplock.internal.sim.SimProc;
import io.tuplock.internal.sim.SimRuntime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import org.HdrHistogram.Histogram;

/** Virtual time. */
final class ModelledStage implements Stage {
    private final SimConfig config;
    private final SimRuntime runtime;

    /** Every turn has the same, since new ones would be long in finding a core each, and by chance not equally long. */
    private final List<SimProc> procs = new ArrayList<>();

    ModelledStage(SimConfig config) {
        this.config = config;
        runtime = new SimRuntime(config);
    }

    @Override
    public EngineKind kind() {
        return EngineKind.SIM;
    }

    @Override
    public EngineRuntime runtime() {
        return runtime;
    }

    /** One backend runs at a time, so they can share a histogram. */
    @Override
    public List<Seat> seats(Engine engine, int clients) {
        runtime.onStall(engine::describeWaits);
        runtime.chargedVariantSteps().clear();
        Overtakes overtakes = new Overtakes(engine);
        Histogram latencies = Histograms.empty();
        while (procs.size() < clients) {
            procs.add(runtime.newProc("client " + procs.size()));
        }
        return procs.stream()
                .<Seat>map(proc -> new ModelledSeat(runtime, proc, latencies, overtakes.new Watcher()))
                .toList();
    }

    @Override
    public long nanosToStart(int clients) {
        return 0;
    }

    @Override
    public void addTo(Harvest harvest) {
        for (String name : new TreeSet<>(runtime.chargedVariantSteps())) {
            String step = CostProfile.VARIANT_PREFIX + name.toLowerCase(Locale.ROOT);
            harvest.figures.put((config.costs().asMap().containsKey(step) ? Run.PRICED : Run.UNPRICED) + step, 1.0);
        }
    }
}
