package io.tuplock.internal.calibration;

import io.tuplock.Session;
import io.tuplock.Statement;
import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.cost.MachineCost;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.sim.SimConfig;
import io.tuplock.internal.sim.SimProc;
import io.tuplock.internal.sim.SimRuntime;
import java.util.List;

/** {@link Probe#SHARING} in the model: two backends on two cores update one row by turns. */
final class ModelledSharing {
    /** About how many misses a core can have outstanding. */
    static final int LINES_IN_FLIGHT = 10;

    private static final int TURNS = 1000;
    private static final long TURN_NANOS = 1_000_000;

    private ModelledSharing() {}

    /** What the cache lines that the model follows add to each update, if a transfer takes so long. */
    static double nanosPerUpdate(double transfer) {
        return work(transfer) - work(0);
    }

    private static double work(double transfer) {
        CostProfile costs = CostProfile.postgres()
                .with(MachineCost.CACHE_LINE_TRANSFER.label(), transfer)
                .with(MachineCost.CACHE_LINE_OVERLAPPED.label(), transfer / LINES_IN_FLIGHT)
                .with(MachineCost.SHARED_REST.label(), 0);
        SimRuntime runtime = new SimRuntime(new SimConfig(2, 1, costs, 0));
        List<SimProc> procs = List.of(runtime.newProc("one"), runtime.newProc("other"));
        try (Rig rig = new Rig(runtime)) {
            Statement update = Rung.increment(rig.table(1, 0)).byKey();
            for (SimProc proc : procs) {
                Session session = rig.sessionOn(proc);
                runtime.start(proc, () -> {
                    for (long turn = procs.indexOf(proc); turn < TURNS; turn += procs.size()) {
                        proc.sleep(WaitEvent.PG_SLEEP, turn * TURN_NANOS - proc.nanoTime());
                        session.execute(update, 0);
                    }
                });
            }
            runtime.join();
            return procs.stream()
                            .mapToDouble(proc -> proc.timeSplit().workNanos())
                            .sum()
                    / TURNS;
        }
    }
}
