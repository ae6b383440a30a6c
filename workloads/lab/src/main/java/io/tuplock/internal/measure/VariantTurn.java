package io.tuplock.internal.measure;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** One stretch under one variant: the clients connect, warm up, are measured, and close. */
final class VariantTurn {
    enum Kind {
        /** Nothing is measured. */
        AGEING,
        /** Timed as pgbench times a run, from the start until the last client has ended. */
        WHOLE,
        /**
         * One of many. Their clients begin in a wave, which a cut at one moment for all of them would turn into a percent of
         * throughput, so each is timed over its own transactions. That needs them all to go on until the end.
         */
        SHORT
    }

    private final Stage stage;
    private final Engine engine;
    private final RunSpec spec;
    private final List<Seat> seats;
    private final List<Driver> drivers = new ArrayList<>();
    private final Window window;

    /** @param leastPages a size of the tables that the warm-up waits for, or 0 */
    VariantTurn(Stage stage, Engine engine, Workload.Loaded loaded, RunSpec spec, long nowNanos, long leastPages) {
        this.stage = stage;
        this.engine = engine;
        this.spec = spec;
        Conditions conditions = spec.conditions();
        seats = stage.seats(engine, conditions.clients());
        window = new Window(
                conditions.warmUp(),
                conditions.length(),
                nowNanos + stage.nanosToStart(seats.size()),
                () -> leastPages > 0 && engine.storage().peekPageCount() < leastPages);
        for (Seat seat : seats) {
            int id = drivers.size();
            drivers.add(new Driver(seat, window, wire -> loaded.connect(id, seat.proc(), wire), conditions));
        }
    }

    void run(Harvest harvest, Kind kind) {
        Conditions conditions = spec.conditions();
        Vacuumer vacuumer = new Vacuumer(engine, conditions.vacuumEvery());
        Arrivals arrivals =
                conditions.rate() == 0 ? null : new Arrivals(conditions.rate(), window.originNanos(), spec.seed());
        AtomicInteger running = new AtomicInteger(drivers.size());
        start(vacuumer.proc(), vacuumer::run);
        for (int id = 0; id < drivers.size(); id++) {
            Driver driver = drivers.get(id);
            Runnable body = () -> {
                try {
                    driver.run(arrivals, harvest.timeline);
                } finally {
                    if (running.decrementAndGet() == 0) {
                        vacuumer.stop();
                    }
                }
            };
            try {
                start(seats.get(id).proc(), body);
            } catch (OutOfMemoryError e) {
                // Those that have started must end before the engine is freed under them.
                window.abandon();
                vacuumer.stop();
                engine.runtime().join();
                throw new BadInputException(
                        "this machine could start threads for only " + id + " clients: lower -c", e);
            }
        }
        engine.runtime().join();
        harvest.timeline.endTurn(
                kind == Kind.SHORT
                        ? drivers.stream().mapToLong(Driver::measuredNanos).sum() / drivers.size()
                        : window.measuredNanos());
        drivers.forEach(driver -> driver.addTo(harvest));
        stage.addTo(harvest);
    }

    /** If the body fails, the clients stop too. */
    private void start(Proc proc, Runnable body) {
        engine.runtime().start(proc, () -> {
            try {
                body.run();
            } catch (RuntimeException | Error e) {
                window.abandon();
                throw e;
            }
        });
    }

    /** Has the clients stop after their transactions. Any thread may call this, and the methods below. */
    void abandon() {
        window.abandon();
    }

    long tries() {
        return drivers.stream().mapToLong(Driver::tries).sum();
    }

    RunSpec spec() {
        return spec;
    }

    Engine engine() {
        return engine;
    }

    boolean allWaitForOthers() {
        List<Backend> backends = engine.backends();
        return !backends.isEmpty() && backends.stream().allMatch(stage::waitsForAnother);
    }
}
