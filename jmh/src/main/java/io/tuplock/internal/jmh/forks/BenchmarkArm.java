package io.tuplock.internal.jmh.forks;

import io.tuplock.internal.compare.Arm;
import io.tuplock.internal.compare.TurnTaker;
import io.tuplock.internal.io.Durations;
import io.tuplock.internal.measure.WarmUp;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.results.Subject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/**
 * A benchmark with one of its parameters set, such as the variant.
 *
 * @param variant as in results. Unlike the arm's name, it may stand twice
 */
public record BenchmarkArm(
        String name, String variant, BenchmarkCase benchmark, String parameter, String value, Timing timing)
        implements TurnTaker {
    @Override
    public EngineKind engine() {
        return EngineKind.THREADS;
    }

    @Override
    public Run run(int round) throws InterruptedException {
        return runInTurns(List.of(this), round).get(0);
    }

    /** The forks warm up side by side. The order of their turns is drawn, and reversed after every pass. */
    @Override
    public List<Run> runInTurns(List<Arm> arms, int round) throws InterruptedException {
        List<GatedFork> forks = new ArrayList<>();
        try {
            for (Arm arm : arms) {
                forks.add(((BenchmarkArm) arm).start());
            }
            for (GatedFork fork : forks) {
                fork.awaitReady();
            }
            List<GatedFork> order = new ArrayList<>(forks);
            Collections.shuffle(order, new Random(new SplittableRandom(round).nextLong()));
            for (int turn = 0; turn < timing.turns(); turn++) {
                for (GatedFork fork : order) {
                    fork.takeTurn();
                }
                Collections.reverse(order);
            }
            List<Run> runs = new ArrayList<>();
            for (GatedFork fork : forks) {
                runs.add(ForkFigures.runOf(fork.result(), round));
            }
            return runs;
        } finally {
            forks.forEach(GatedFork::close);
        }
    }

    private GatedFork start() {
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include("^" + Pattern.quote(benchmark.method()) + "$")
                .param(parameter, value)
                .threads(benchmark.threads())
                .forks(1)
                .mode(Mode.Throughput)
                .timeUnit(TimeUnit.SECONDS)
                .measurementIterations(timing.turns())
                .measurementTime(TimeValue.nanoseconds(timing.exactTurn().toNanos()))
                .shouldFailOnError(true);
        benchmark.parameters().forEach(options::param);
        if (timing.mostWarmUpSeconds() != null) {
            options.jvmArgsPrepend("-D" + WarmUp.LIMIT + "=" + timing.mostWarmUpSeconds());
        }
        return new GatedFork(name + " on " + benchmark.name(), options);
    }

    @Override
    public Subject subject() {
        Map<String, String> settings = new TreeMap<>(benchmark.parameters());
        settings.put(Subject.BENCHMARK, benchmark.method().replaceFirst("^[a-z.]*", ""));
        settings.put("threads", String.valueOf(benchmark.threads()));
        settings.put("time", Durations.format(timing.measured()));
        if (benchmark.leastConflictsPercent() > 0) {
            settings.put(Subject.LEAST_CONFLICTS, String.valueOf(benchmark.leastConflictsPercent()));
        }
        String warmUp = "";
        if (timing.mostWarmUpSeconds() != null) {
            settings.put("warmup", timing.mostWarmUpSeconds() + "s");
            warmUp = " The warm-up is cut off after " + timing.mostWarmUpSeconds() + "s (--warmup).";
        }
        String each = "Each run is one fork of JMH, measured for " + Durations.format(timing.measured())
                + (timing.turns() == 1 ? "." : " in " + timing.turns() + " turns, which alternate with its rivals'.");
        return new Subject(
                engine(),
                benchmark.name(),
                name,
                variant,
                benchmark.threads(),
                settings,
                List.of(benchmark.description(), each + warmUp));
    }

    @Override
    public void close() {}
}
