package io.tuplock.internal.validation;

import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.measure.Conditions;
import io.tuplock.internal.measure.Length;
import io.tuplock.internal.measure.Model;
import io.tuplock.internal.measure.RunSpec;
import io.tuplock.internal.measure.Runner;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.sim.SimProc;
import io.tuplock.internal.sim.TimeSplit;
import io.tuplock.internal.teller.TellerTransaction;
import io.tuplock.internal.teller.Tellers;
import io.tuplock.internal.threads.ThreadProc;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs a point on tuplock's own engine. Like pgbench, it starts on a fresh table and has no warm-up. */
final class OwnRuns {
    private static final String VARIANT = "master";
    private static final int MILLIS_BETWEEN_SAMPLES = 5;

    private OwnRuns() {}

    static Observation modelled(Point point, int cores, CostProfile costs, Duration length, long seed) {
        List<Proc> procs = new ArrayList<>();
        Result result = run(point, new Model(cores, point.jobs(), costs), length, seed, procs);
        TimeSplit time =
                procs.stream().map(proc -> ((SimProc) proc).timeSplit()).reduce(TimeSplit.ZERO, TimeSplit::plus);
        Map<String, Double> waits = new TreeMap<>();
        for (WaitEvent event : WaitEvent.values()) {
            if (time.reportedNanos(event) > 0) {
                waits.put(event.label(), (double) time.reportedNanos(event) / time.totalNanos());
            }
        }
        return observe(result, waits);
    }

    static Observation onThreads(Point point, Duration length, long seed) {
        List<Proc> procs = new CopyOnWriteArrayList<>();
        Queue<String> samples = new ConcurrentLinkedQueue<>();
        ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor();
        try {
            var unused = sampler.scheduleWithFixedDelay(
                    () -> samples.add(sample(procs)), 0, MILLIS_BETWEEN_SAMPLES, TimeUnit.MILLISECONDS);
            Result result = run(point, null, length, seed, procs);
            // Threads have no client to wait for. They show that event only until the run begins.
            List<String> begun = samples.stream()
                    .filter(sample -> !sample.contains(WaitEvent.CLIENT_READ.label()))
                    .toList();
            return observe(result, WaitSamples.shares(begun, point.clients()));
        } finally {
            sampler.shutdownNow();
        }
    }

    private static String sample(List<Proc> procs) {
        return procs.stream()
                .map(proc -> ((ThreadProc) proc).waitEvent())
                .map(event -> event == null ? WaitSamples.RUNNING : event.label())
                .collect(Collectors.joining(" "));
    }

    private static Result run(Point point, @Nullable Model model, Duration length, long seed, List<Proc> procs) {
        ValidationLoad scenario = point.scenario();
        TellerTransaction update = TellerTransaction.oneUpdate(scenario.inBlock(), Duration.ZERO);
        Tellers tellers = new Tellers(scenario.title(), scenario.rows(), false, 100, update);
        Conditions conditions =
                Conditions.of(model, point.clients(), new Length.Time(Duration.ZERO), new Length.Time(length));
        Run run = Runner.run(new RunSpec(new Watched(tellers, procs), VARIANT, conditions, seed));
        return Result.of(conditions.engine(), tellers.name(), VARIANT, point.clients(), Map.of(), List.of(run));
    }

    private static Observation observe(Result result, Map<String, Double> waits) {
        return new Observation(
                result.tps(),
                result.conflictShare(),
                (double) result.runs().get(0).finalPages(),
                waits);
    }
}
