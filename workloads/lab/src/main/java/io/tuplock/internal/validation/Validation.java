package io.tuplock.internal.validation;

import io.tuplock.internal.compare.Progress;
import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.sim.SimConfig;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs every point on PostgreSQL, on threads and in the model, one kind after another so that none disturbs another. */
public final class Validation {
    public static final int FEWEST_ROUNDS = 5;

    private static final List<Integer> CLIENTS = List.of(1, 2, 8, 50);
    /** Threads have no round trips, and get through more transactions in this than PostgreSQL does in seconds. */
    static final Duration THREADS_LENGTH = Duration.ofMillis(200);

    private static final int THREADS_RUNS = 2;

    /** The model has none of a real machine's noise. */
    static final int MODELLED_RUNS = 2;

    /**
     * What to run.
     *
     * @param connection as libpq reads it
     * @param programs the folder of psql and pgbench, or null for the PATH
     */
    public record Plan(
            String connection, @Nullable Path programs, List<ValidationLoad> scenarios, int rounds, int seconds) {}

    /** One run of one point. */
    private interface Trial {
        Observation run(Point point, int round) throws InterruptedException;
    }

    private final Plan plan;
    private final Progress progress;
    private final int cores = Math.min(Runtime.getRuntime().availableProcessors(), SimConfig.MAX_CORES);
    private final List<Point> points;

    private Validation(Plan plan, Progress progress) {
        this.plan = plan;
        this.progress = progress;
        points = Stream.of(ValidationLoad.values())
                .flatMap(scenario -> CLIENTS.stream().map(clients -> new Point(scenario, clients)))
                .filter(point -> plan.scenarios().contains(point.scenario())
                        || point.equals(Fit.ONE_TRIP)
                        || point.equals(Fit.THREE_TRIPS))
                .toList();
    }

    public static Accuracy run(Plan plan, Progress progress) throws InterruptedException {
        return new Validation(plan, progress).run();
    }

    private Accuracy run() throws InterruptedException {
        String version;
        Map<Point, List<Observation>> real;
        try (RealPostgres server = new RealPostgres(new ClientTools(plan.programs()), plan.connection())) {
            version = server.version();
            real = inRounds(
                    "PostgreSQL " + version, plan.rounds(), (point, round) -> server.run(point, plan.seconds()));
        }
        // The first round on threads only warms up the JIT.
        Map<Point, List<Observation>> threads = inRounds(
                "threads", 1 + THREADS_RUNS, (point, round) -> OwnRuns.onThreads(point, THREADS_LENGTH, round));
        threads.values().forEach(runs -> runs.remove(0));

        Map<Point, List<Observation>> shipped = modelled("model, as shipped", CostProfile.postgres());
        Map<String, Double> costs = Fit.costs(
                CostProfile.postgres(),
                Fit.excessNanos(mean(real, Fit.ONE_TRIP), mean(shipped, Fit.ONE_TRIP)),
                Fit.excessNanos(mean(real, Fit.THREE_TRIPS), mean(shipped, Fit.THREE_TRIPS)));
        Map<Point, List<Observation>> fitted = modelled("model, fitted", CostProfile.of("fitted", costs));

        List<Accuracy.Row> rows = points.stream()
                .map(point -> new Accuracy.Row(
                        point.scenario(),
                        point.clients(),
                        Objects.requireNonNull(real.get(point)),
                        mean(shipped, point),
                        mean(fitted, point),
                        mean(threads, point)))
                .toList();
        return new Accuracy(Accuracy.FORMAT_VERSION, version, cores, plan.seconds(), costs, rows);
    }

    private Map<Point, List<Observation>> modelled(String what, CostProfile costs) throws InterruptedException {
        Duration length = Duration.ofSeconds(plan.seconds());
        return inRounds(
                what,
                1,
                (point, round) -> Observation.mean(LongStream.range(0, MODELLED_RUNS)
                        .parallel()
                        .mapToObj(seed -> OwnRuns.modelled(point, cores, costs, length, seed))
                        .toList()));
    }

    /** Each round has every point once, so that a machine whose speed drifts treats them all alike. */
    private Map<Point, List<Observation>> inRounds(String what, int rounds, Trial trial) throws InterruptedException {
        progress.begin(what, rounds * points.size());
        Map<Point, List<Observation>> runs = new LinkedHashMap<>();
        for (int round = 0; round < rounds; round++) {
            for (Point point : points) {
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                runs.computeIfAbsent(point, unused -> new ArrayList<>()).add(trial.run(point, round));
                progress.runEnded();
            }
        }
        return runs;
    }

    private static Observation mean(Map<Point, List<Observation>> runs, Point point) {
        return Observation.mean(Objects.requireNonNull(runs.get(point)));
    }
}
