package io.tuplock.internal.calibration;

import io.tuplock.internal.compare.Progress;
import io.tuplock.internal.cost.Cost;
import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.cost.MachineCost;
import io.tuplock.internal.sim.SimConfig;
import io.tuplock.internal.sim.SimRuntime;
import io.tuplock.internal.threads.ThreadsRuntime;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Measures a cost profile on this machine. */
public final class Calibration {
    private static final int MODELLED_CALLS = 2000;
    /** A job may hold a little of a later rung's steps, as a scan of rows does of pages. A second pass settles that. */
    private static final int PASSES = 2;

    static final String UNMEASURED = "as in the postgres profile";
    private static final List<Cost> NO_LOG_BYTES = Stream.of(MachineCost.WAL_INSERT, MachineCost.WAL_WRITE)
            .map(cost -> new Cost(cost.label(), 0, "derived", "tuplock's own log has no bytes to copy or write"))
            .toList();
    private static final List<Cost> NOT_IN_A_JVM = Stream.of(MachineCost.FIRST_STATEMENT, MachineCost.SHARED_REST)
            .map(cost -> new Cost(cost.label(), 0, "derived", "tuplock's own engine has no such work"))
            .toList();
    private static final MathContext DIGITS = new MathContext(3);

    private Calibration() {}

    /** Spends about {@code each} on every one of some twenty measurements. */
    public static CostProfile measure(Duration each, Progress progress) {
        progress.begin("calibrating", Rung.LADDER.size() + 1);
        // Everything is timed before the simulator first runs, which would change how the engine is compiled.
        Map<Rung, Double> timed = new LinkedHashMap<>();
        for (Rung rung : Rung.LADDER) {
            try (Rig rig = new Rig(new ThreadsRuntime(0))) {
                timed.put(rung, new Stopwatch(each).least(rung.setUp().apply(rig)));
            }
            progress.runEnded();
        }
        List<Cost> machine = MachineProbes.measure(each);
        progress.runEnded();
        return rounded(solve(unmeasured().with(machine).with(NO_LOG_BYTES).with(NOT_IN_A_JVM), timed));
    }

    static CostProfile rounded(CostProfile profile) {
        return profile.with(profile.costs().stream().map(Calibration::rounded).toList());
    }

    /** Whether the machine had two idle cores to offer while this profile was measured. */
    public static boolean hadIdleCores(CostProfile measured) {
        return measured.costs().stream()
                .noneMatch(cost -> cost.name().equals(MachineCost.CACHE_LINE_TRANSFER.label())
                        && cost.notes().equals(UNMEASURED));
    }

    private static CostProfile unmeasured() {
        CostProfile postgres = CostProfile.postgres();
        return postgres.named(CostProfile.NATIVE)
                .with(postgres.costs().stream()
                        .map(cost -> new Cost(cost.name(), cost.nanos(), "estimated", UNMEASURED))
                        .toList());
    }

    /** Prices the engine's steps so that each job takes as long in the model as it was timed to. */
    static CostProfile solve(CostProfile machine, Map<Rung, Double> timed) {
        CostProfile profile = machine;
        for (Rung rung : timed.keySet()) {
            profile = priced(profile, rung, 0);
        }
        for (int pass = 0; pass < PASSES; pass++) {
            for (Map.Entry<Rung, Double> entry : timed.entrySet()) {
                Rung rung = entry.getKey();
                double without = modelled(rung, priced(profile, rung, 0));
                double withPostgres = modelled(rung, priced(profile, rung, 1));
                profile = priced(profile, rung, Math.max(0, (entry.getValue() - without) / (withPostgres - without)));
            }
        }
        return profile;
    }

    private static CostProfile priced(CostProfile profile, Rung rung, double timesPostgres) {
        boolean alone = rung.steps().size() == 1;
        String notes = (alone ? "from " : "scaled to ") + rung.description();
        return profile.with(rung.steps().stream()
                .map(step -> new Cost(
                        step.label(),
                        timesPostgres * CostProfile.postgres().nanos(step),
                        alone ? "derived" : "estimated",
                        notes))
                .toList());
    }

    /** Nanoseconds per call of a job, on one modelled core. */
    static double modelled(Rung rung, CostProfile costs) {
        CostProfile startsAtOnce =
                costs.with(MachineCost.WAKE_IDLE_CORE.label(), 0).with(MachineCost.CONTEXT_SWITCH.label(), 0);
        SimRuntime runtime = new SimRuntime(new SimConfig(1, 1, startsAtOnce, 0));
        try (Rig rig = new Rig(runtime)) {
            Runnable job = rung.setUp().apply(rig);
            runtime.start(rig.proc, () -> {
                for (int call = 0; call < MODELLED_CALLS; call++) {
                    job.run();
                }
            });
            runtime.join();
            return (double) runtime.nanoTime() / MODELLED_CALLS;
        }
    }

    private static Cost rounded(Cost cost) {
        double nanos = BigDecimal.valueOf(cost.nanos()).round(DIGITS).doubleValue();
        return new Cost(cost.name(), nanos, cost.source(), cost.notes());
    }
}
