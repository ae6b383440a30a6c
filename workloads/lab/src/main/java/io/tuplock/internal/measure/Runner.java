package io.tuplock.internal.measure;

import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.results.Latency;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.sim.SimProc;
import io.tuplock.internal.sim.SimRuntime;
import io.tuplock.internal.sim.StallException;
import io.tuplock.internal.threads.ThreadsRuntime;
import io.tuplock.internal.workload.CheckFailedException;
import io.tuplock.internal.workload.Client;
import io.tuplock.internal.workload.Workload;
import io.tuplock.model.Counters;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.HdrHistogram.Histogram;

/** Makes one run in this JVM. Runs on sim share nothing, and may go side by side. */
public final class Runner {
    /** Threads are started asleep, or the first ones would keep the cores from the thread that starts the rest. */
    private static final long NANOS_TO_START_A_THREAD = 400_000;

    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final RunSpec spec;
    private final Conditions conditions;
    private final Engine engine;
    private final List<Driver> drivers = new ArrayList<>();
    private final List<ModelledSeat> modelledSeats = new ArrayList<>();

    private Runner(RunSpec spec, Engine engine) {
        this.spec = spec;
        this.engine = engine;
        conditions = spec.conditions();
    }

    public static Run run(RunSpec spec) {
        return run(spec, Pulse.NONE);
    }

    /**
     * Loads a fresh engine, drives it, and checks it.
     *
     * @throws CheckFailedException if the run stalled, threw, or left its tables wrong
     * @throws BadInputException if it reached a limit, or was too short to hold a transaction
     */
    public static Run run(RunSpec spec, Pulse pulse) {
        Model model = spec.conditions().model();
        EngineRuntime runtime =
                model == null ? new ThreadsRuntime(spec.seed()) : new SimRuntime(model.config(spec.seed()));
        Conditions.Limits limits = spec.conditions().limits();
        Engine.Options options = new Engine.Options(limits.maxMemoryBytes(), (int) limits.firstXid());
        try (Engine engine = new Engine(runtime, VariantChoice.create(spec.variant()), options)) {
            if (runtime instanceof SimRuntime sim) {
                sim.onStall(engine::describeWaits);
            }
            return new Runner(spec, engine).run(pulse);
        } catch (BadInputException e) {
            throw e;
        } catch (RuntimeException | AssertionError e) {
            throw explain(e, spec);
        }
    }

    private static RuntimeException explain(Throwable failure, RunSpec spec) {
        if (failure instanceof TuplockException e && e.sqlState().equals(SqlState.OUT_OF_MEMORY)) {
            return new BadInputException(e.getMessage() + "; raise --max-memory, or vacuum more often", e);
        } else if (failure instanceof TuplockException e && e.sqlState().equals(SqlState.PROGRAM_LIMIT_EXCEEDED)) {
            return new BadInputException(String.valueOf(e.getMessage()), e);
        }
        boolean foreseen = failure instanceof CheckFailedException || failure instanceof StallException;
        StackTraceElement[] frames = failure.getStackTrace();
        String cause = foreseen ? failure.getMessage() : failure + (frames.length == 0 ? "" : ", in " + frames[0]);
        return new CheckFailedException(
                spec.variant() + " failed on " + spec.workload().name() + " (run --engine "
                        + spec.conditions().engine().label() + " --seed " + spec.seed() + "): " + cause,
                failure);
    }

    private Run run(Pulse pulse) {
        Proc setUp = engine.runtime().newProc("set-up");
        Workload.Loaded loaded = spec.workload().load(engine, setUp);
        List<Seat> seats = connect(loaded);

        long delay = conditions.model() == null ? NANOS_TO_START_A_THREAD * conditions.clients() : 0;
        Window window = new Window(conditions.warmUp(), conditions.length(), setUp.nanoTime() + delay);
        Timeline timeline = new Timeline(engine.storage(), pulse);
        drive(seats, window, timeline);

        List<Run.Moment> moments = timeline.upTo(window.seconds());
        List<String> faults = engine.faults();
        if (!faults.isEmpty()) {
            throw new CheckFailedException("the heap is not sound: " + String.join("; ", faults));
        }
        loaded.check();
        return sumUp(window.seconds(), moments, loaded.figures());
    }

    private List<Seat> connect(Workload.Loaded loaded) {
        Overtakes overtakes = new Overtakes(engine);
        List<Seat> seats = new ArrayList<>();
        for (int id = 0; id < conditions.clients(); id++) {
            Proc proc = engine.runtime().newProc("client " + id);
            Overtakes.Watcher watcher = overtakes.new Watcher();
            Seat seat = engine.runtime() instanceof SimRuntime sim
                    ? new ModelledSeat(sim, (SimProc) proc, watcher)
                    : new Seat(proc);
            Client client = loaded.connect(id, proc, seat);
            client.backend().timeouts().deadlockNanos =
                    conditions.limits().deadlockTimeout().toNanos();
            if (seat instanceof ModelledSeat modelled) {
                client.backend().heap().tally().trace(watcher);
                modelledSeats.add(modelled);
            }
            seats.add(seat);
            drivers.add(new Driver(seat, client, conditions.think().toNanos()));
        }
        return seats;
    }

    private void drive(List<Seat> seats, Window window, Timeline timeline) {
        Vacuumer vacuumer = new Vacuumer(engine, conditions.vacuumEvery());
        Arrivals arrivals =
                conditions.rate() == 0 ? null : new Arrivals(conditions.rate(), window.originNanos(), spec.seed());
        AtomicInteger running = new AtomicInteger(drivers.size());
        start(vacuumer.proc(), vacuumer::run, window);
        for (int id = 0; id < drivers.size(); id++) {
            Driver driver = drivers.get(id);
            Runnable body = () -> {
                try {
                    driver.run(window, arrivals, timeline);
                } finally {
                    if (running.decrementAndGet() == 0) {
                        vacuumer.stop();
                    }
                }
            };
            try {
                start(seats.get(id).proc(), body, window);
            } catch (OutOfMemoryError e) {
                // Those that have started must end before the engine is freed under them.
                window.abandon();
                vacuumer.stop();
                engine.runtime().join();
                throw new BadInputException(
                        "this machine could start threads for only " + id + " clients: lower -c", e);
            }
        }
        if (conditions.model() == null) {
            Watchdog.join(engine, PATIENCE.plus(conditions.limits().deadlockTimeout()));
        } else {
            engine.runtime().join();
        }
    }

    /** If the body fails, the clients stop too. */
    private void start(Proc proc, Runnable body, Window window) {
        engine.runtime().start(proc, () -> {
            try {
                body.run();
            } catch (RuntimeException | Error e) {
                window.abandon();
                throw e;
            }
        });
    }

    private Run sumUp(double seconds, List<Run.Moment> timeline, Map<String, Double> workloadFigures) {
        long transactions = drivers.stream().mapToLong(Driver::succeeded).sum();
        long failed = drivers.stream().mapToLong(Driver::failed).sum();
        if (transactions == 0) {
            throw new BadInputException(
                    failed > 0
                            ? "every transaction failed: allow more tries with --max-tries"
                            : "no transaction began in " + conditions.length().describe()
                                    + ": lengthen the run with -T");
        }
        Histogram latencies = Driver.newHistogram();
        drivers.forEach(driver -> latencies.add(driver.latencies()));
        Map<String, Long> inConflicts = new LinkedHashMap<>();
        Driver.CONFLICT_COUNTERS.forEach(counter -> inConflicts.put(
                counter.label(),
                drivers.stream()
                        .mapToLong(driver -> driver.inConflicts(counter))
                        .sum()));
        Map<String, Double> figures = new LinkedHashMap<>();
        if (!modelledSeats.isEmpty()) {
            figures.putAll(ModelledSeat.figures(modelledSeats));
        }
        figures.putAll(workloadFigures);
        return new Run(
                spec.seed(),
                transactions,
                failed,
                drivers.stream().mapToLong(Driver::retries).sum(),
                seconds,
                transactions / seconds,
                Latency.ofNanos(latencies),
                drivers.stream()
                        .map(Driver::counters)
                        .reduce(Counters.ZERO, Counters::plus)
                        .asMap(),
                inConflicts,
                modelledSeats.isEmpty() ? Map.of() : ModelledSeat.timeSplit(modelledSeats, transactions),
                figures,
                timeline);
    }
}
