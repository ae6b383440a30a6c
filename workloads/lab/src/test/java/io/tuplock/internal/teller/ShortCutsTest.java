package io.tuplock.internal.teller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.sim.SimConfig;
import io.tuplock.internal.sim.SimProc;
import io.tuplock.internal.sim.SimRuntime;
import io.tuplock.internal.sim.TimeSplit;
import io.tuplock.internal.workload.Client;
import io.tuplock.internal.workload.Workload;
import io.tuplock.model.Counter;
import io.tuplock.model.Counters;
import io.tuplock.variant.Variants;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** The engine under contention, with the simulator's short cuts and without. The bounds are those of chance, but
 * for page-lock waits: a scan that runs ahead pays for its cache lines outside its holds, so those are an eighth shorter. */
class ShortCutsTest {
    private static final int CLIENTS = 24;
    private static final int EACH = 150;
    private static final int SEEDS = 20;

    @Test
    void scansThatRunAheadMeetWritersAndPrunersAsOften() {
        Totals fast = run(SimRuntime::new);
        Totals exact = run(SimRuntime::stepByStep);

        assertThat(fast.time.totalNanos()).isCloseTo(exact.time.totalNanos(), withinPercentage(5));
        assertThat(fast.time.waitNanos(WaitEvent.BUFFER_CONTENT))
                .isCloseTo(exact.time.waitNanos(WaitEvent.BUFFER_CONTENT), withinPercentage(20));
        for (Counter counter : List.of(Counter.EPQ_START, Counter.PRUNES, Counter.PAGES_SCANNED)) {
            assertThat(fast.counters.get(counter))
                    .as(counter.label())
                    .isCloseTo(exact.counters.get(counter), withinPercentage(12));
        }
    }

    private record Totals(Counters counters, TimeSplit time) {}

    private static Totals run(Function<SimConfig, SimRuntime> runtimes) {
        Counters counters = Counters.ZERO;
        List<SimProc> procs = new ArrayList<>();
        for (int seed = 0; seed < SEEDS; seed++) {
            SimRuntime runtime = runtimes.apply(
                    new SimConfig(2 * CLIENTS, CLIENTS, CostProfile.postgres().with("first_statement", 0), seed));
            try (Engine engine = new Engine(runtime, Variants.create("master"))) {
                Workload.Loaded loaded = Tellers.HIGH_CONTENTION.load(engine, runtime.newProc("set-up"));
                for (int id = 0; id < CLIENTS; id++) {
                    SimProc proc = runtime.newProc("client " + id);
                    Client client = loaded.connect(id, proc, proc::roundTrip);
                    procs.add(proc);
                    runtime.start(proc, () -> drive(client));
                }
                runtime.join();
                loaded.check();
                counters = counters.plus(engine.counters());
            }
        }
        return new Totals(counters, procs.stream().map(SimProc::timeSplit).reduce(TimeSplit.ZERO, TimeSplit::plus));
    }

    private static void drive(Client client) {
        try (client) {
            for (int i = 0; i < EACH; i++) {
                client.runTransaction();
            }
        }
    }
}
