package io.tuplock.internal.sim;

import io.tuplock.internal.cost.CostProfile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A few named backends on a machine where only the given steps cost anything. */
final class Story {
    final SimRuntime runtime;
    final List<String> log = new ArrayList<>();

    Story(int cores, String... costs) {
        CostProfile profile = CostProfile.free().with("variant.work", 1);
        for (String cost : costs) {
            profile = profile.withOverride(cost);
        }
        runtime = new SimRuntime(new SimConfig(cores, 1, profile, 1));
    }

    SimProc backend(String name, Consumer<SimProc> body) {
        SimProc proc = runtime.newProc(name);
        runtime.start(proc, () -> body.accept(proc));
        return proc;
    }

    static void work(SimProc proc, int nanos) {
        proc.charge("work", nanos);
    }
}
