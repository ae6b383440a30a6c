package io.tuplock.internal.calibration;

import static io.tuplock.internal.cost.MachineCost.CACHE_LINE_OVERLAPPED;
import static io.tuplock.internal.cost.MachineCost.CACHE_LINE_TRANSFER;
import static io.tuplock.internal.cost.MachineCost.CLIENT_POLL;
import static io.tuplock.internal.cost.MachineCost.CLIENT_ROUND_TRIP;
import static io.tuplock.internal.cost.MachineCost.COLD_FIRST;
import static io.tuplock.internal.cost.MachineCost.COLD_LIMIT;
import static io.tuplock.internal.cost.MachineCost.COLD_MOVE;
import static io.tuplock.internal.cost.MachineCost.COLD_PER_TASK;
import static io.tuplock.internal.cost.MachineCost.COLD_SPAN;
import static io.tuplock.internal.cost.MachineCost.CONTEXT_SWITCH;
import static io.tuplock.internal.cost.MachineCost.FIRST_SLEEP;
import static io.tuplock.internal.cost.MachineCost.FIRST_STATEMENT;
import static io.tuplock.internal.cost.MachineCost.INTERRUPT_IDLE_CORE;
import static io.tuplock.internal.cost.MachineCost.SERVER_ROUND_TRIP;
import static io.tuplock.internal.cost.MachineCost.SHARED_REST;
import static io.tuplock.internal.cost.MachineCost.SLEEPER_CREDIT;
import static io.tuplock.internal.cost.MachineCost.SLEEP_CALL;
import static io.tuplock.internal.cost.MachineCost.TIME_SLICE;
import static io.tuplock.internal.cost.MachineCost.WAKE_BY_SIGNAL;
import static io.tuplock.internal.cost.MachineCost.WAKE_CALL;
import static io.tuplock.internal.cost.MachineCost.WAKE_IDLE_CORE;
import static io.tuplock.internal.cost.MachineCost.WAL_FLUSH;
import static io.tuplock.internal.cost.MachineCost.WAL_WRITE;

import io.tuplock.internal.compare.Progress;
import io.tuplock.internal.cost.Cost;
import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.servers.Cluster;
import io.tuplock.internal.servers.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** Makes a cost profile of one build of PostgreSQL on this machine, from {@link Probe}s in which nothing contends. */
public final class PostgresCalibration {
    private static final int ROUNDS = 21;
    private static final int PGBENCH_EVERY = 5;
    private static final Map<String, String> SETTINGS =
            Map.of("autovacuum", "off", "jit", "off", "enable_seqscan", "off", "enable_bitmapscan", "off");

    /**
     * Of what an UPDATE costs beyond an empty statement, the share that is spent in the executor and the commit, and so
     * after the snapshot. It is from a profile of one client's backend under perf.
     */
    private static final double AFTER_SNAPSHOT = 0.75;

    /** The share of a hand-off by signal that one by semaphore saves. Two processes on one core took 4.75 and 2.7 us. */
    private static final double BY_SIGNAL = 0.43;

    /** What a conflict with no wait adds, besides the start of the recheck. */
    private static final List<Step> IN_A_CONFLICT = List.of(
            Step.UPDATE_FINDS_UPDATED,
            Step.RECHECK,
            Step.LOCK_FINDS_UPDATED,
            Step.LOCK_ROW,
            Step.SLOT_CREATE,
            Step.FETCH,
            Step.FETCH,
            Step.PIN,
            Step.PIN,
            Step.PIN);

    private static final double ONE_CORE_SLICE = 700_000;
    private static final int SLICE_GROWS_UP_TO_CORES = 8;

    private final Map<Probe, DescriptiveStatistics> samples = new EnumMap<>(Probe.class);

    private boolean keepsCredit;

    private PostgresCalibration() {}

    /** Times a cluster of its own, which is gone afterwards. */
    public static PostgresCalibration measure(Programs programs, boolean overTcp, Progress progress)
            throws InterruptedException {
        programs.require("initdb", "pg_ctl", "postgres", "pgbench");
        if (!Files.exists(Path.of("/proc/self/schedstat"))) {
            throw new BadInputException("calibrating PostgreSQL needs Linux's /proc/PID/schedstat");
        }
        PostgresCalibration calibration = new PostgresCalibration();
        progress.begin("calibrating", ROUNDS);
        calibration.add(Probe.CACHE_LINE, MachineProbes.cacheLineTransfer(Duration.ofSeconds(2)));
        // Its thread is made now, and so is not bound.
        ThreadPoolExecutor unbound = (ThreadPoolExecutor) Executors.newFixedThreadPool(1);
        unbound.prestartCoreThread();
        try (OneCore core = new OneCore();
                Cluster cluster = new Cluster(programs, SETTINGS, overTcp);
                PostgresProbes probes = new PostgresProbes(cluster)) {
            probes.setUp(core);
            calibration.keepsCredit = Files.readString(Path.of("/proc/cmdline")).contains("sched_delay_zero=0");
            probes.round(); // Fills the backends' caches of the catalog, and their plans.
            for (int round = 0; round < ROUNDS; round++) {
                probes.round().forEach(calibration::add);
                calibration.add(
                        Probe.CACHE_LINE_IN_PROBES,
                        CompletableFuture.supplyAsync(
                                        () -> MachineProbes.cacheLineTransfer(Duration.ofMillis(100)), unbound)
                                .join());
                if (round % PGBENCH_EVERY == 0) {
                    new PgbenchProbes(programs, cluster).round().forEach(calibration::add);
                }
                progress.runEnded();
            }
        } catch (IOException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            throw new BadInputException("cannot time PostgreSQL: " + e.getMessage(), e);
        } finally {
            unbound.shutdown();
        }
        return calibration;
    }

    private void add(Probe probe, double nanos) {
        samples.computeIfAbsent(probe, unused -> new DescriptiveStatistics()).addValue(nanos);
    }

    /** How noisy the machine was: the distance between the quartiles of an UPDATE's time, over its median. */
    public double spread() {
        DescriptiveStatistics update = Objects.requireNonNull(samples.get(Probe.UPDATE));
        return (update.getPercentile(75) - update.getPercentile(25)) / update.getPercentile(50);
    }

    public CostProfile profile() {
        CostProfile timed = solve(
                probe -> Objects.requireNonNull(samples.get(probe)).getPercentile(50),
                Runtime.getRuntime().availableProcessors());
        Cost credit = new Cost(
                SLEEPER_CREDIT.label(),
                keepsCredit ? 2 * timed.nanos(TIME_SLICE) : 0,
                "estimated",
                keepsCredit ? "all, since this kernel was booted with DELAY_ZERO off" : "Linux's default");
        return timed.with(List.of(credit));
    }

    static CostProfile solve(ToDoubleFunction<Probe> timed, int cores) {
        double block = timed.applyAsDouble(Probe.BLOCK);
        double empty = (block - timed.applyAsDouble(Probe.UPDATE)) / 2;
        double update = timed.applyAsDouble(Probe.UPDATE) - empty;
        CostProfile base = withUpdateTaking(AFTER_SNAPSHOT * update);
        double span = block - 2 * empty;
        double amongFew = Math.max(0, timed.applyAsDouble(Probe.BLOCK_AMONG_FEW) / block - 1);
        double amongMany = Math.max(amongFew, timed.applyAsDouble(Probe.BLOCK_AMONG_MANY) / block - 1);
        double perTask = (amongMany - amongFew) / (PgbenchProbes.MANY - PgbenchProbes.FEW);
        double first = Math.max(0, amongFew - perTask * (PgbenchProbes.FEW - 1));
        double lock = base.nanos(Step.HEAVYWEIGHT_LOCK) + 2 * base.nanos(Step.LOCK_TABLE);
        double handOff = timed.applyAsDouble(Probe.HAND_OFF) / (1 + first + perTask * (PostgresProbes.HERD - 2)) - lock;
        double third = (1 - BY_SIGNAL) * handOff / 3;
        double offAndOn = 2 * third;
        double recheck = timed.applyAsDouble(Probe.RECHECK);
        double wait = timed.applyAsDouble(Probe.CONFLICT) - recheck;
        double lineInProbes = timed.applyAsDouble(Probe.CACHE_LINE_IN_PROBES);
        double line = Math.max(lineInProbes, timed.applyAsDouble(Probe.CACHE_LINE));
        double interrupt = timed.applyAsDouble(Probe.FAR_HAND_OFF);
        int doublings = Integer.SIZE - Integer.numberOfLeadingZeros(Math.min(cores, SLICE_GROWS_UP_TO_CORES));
        return Calibration.rounded(base.with(List.of(
                derived(
                        Step.BIND.label(),
                        (1 - AFTER_SNAPSHOT) * update,
                        "a quarter of what an UPDATE adds to a round trip"),
                derived(
                        Step.RECHECK_START.label(),
                        recheck
                                - IN_A_CONFLICT.stream()
                                        .mapToDouble(base::nanos)
                                        .sum(),
                        "an UPDATE whose row is updated between its snapshot and its scan, less its other steps"),
                derived(
                        FIRST_SLEEP.label(),
                        wait - handOff - 2 * lock,
                        "what a wait adds to a conflict staged between two connections, less a hand-off and two locks"),
                derived(
                        SERVER_ROUND_TRIP.label(),
                        empty - offAndOn,
                        "half of what BEGIN and COMMIT add to an UPDATE, less sleep_call and context_switch"),
                derived(
                        CLIENT_ROUND_TRIP.label(),
                        timed.applyAsDouble(Probe.CLIENT) - offAndOn,
                        "pgbench's time for a request less sleep_call and context_switch"),
                derived(
                        FIRST_STATEMENT.label(),
                        timed.applyAsDouble(Probe.FIRST_UPDATE) - timed.applyAsDouble(Probe.UPDATE),
                        "a new backend's first UPDATE less a later one"),
                derived(CLIENT_POLL.label(), timed.applyAsDouble(Probe.POLL), "the same beside connections that sleep"),
                derived(
                        WAKE_BY_SIGNAL.label(),
                        BY_SIGNAL * handOff,
                        "the signal's share of a hand-off to one of " + PostgresProbes.HERD + " waiters"),
                derived(WAKE_CALL.label(), third, "a third of that hand-off, less wake_by_signal"),
                derived(SLEEP_CALL.label(), third, "as wake_call"),
                derived(CONTEXT_SWITCH.label(), third, "as wake_call"),
                derived(
                        SHARED_REST.label(),
                        (timed.applyAsDouble(Probe.SHARING) - ModelledSharing.nanosPerUpdate(lineInProbes))
                                * line
                                / lineInProbes,
                        "what it adds to an UPDATE if the last was on another core, less the lines that the model follows"),
                new Cost(CACHE_LINE_TRANSFER.label(), line, "measured", "between two threads that spin"),
                new Cost(
                        CACHE_LINE_OVERLAPPED.label(),
                        line / ModelledSharing.LINES_IN_FLIGHT,
                        "estimated",
                        "a tenth of cache_line_transfer"),
                derived(
                        INTERRUPT_IDLE_CORE.label(),
                        interrupt,
                        "what a second core adds to a turn in a ring of backends that pass a lock round"),
                derived(
                        WAKE_IDLE_CORE.label(),
                        timed.applyAsDouble(Probe.FAR_AWAY) / 2 - interrupt + third,
                        "what an idle core adds to each way of an empty statement, less the interrupt"),
                derived(COLD_SPAN.label(), span, "BEGIN, an UPDATE and COMMIT, with one round trip"),
                derived(
                        COLD_FIRST.label(),
                        span * first,
                        "those statements with " + PgbenchProbes.FEW + " backends taking turns"),
                derived(COLD_PER_TASK.label(), span * perTask, "what each further backend adds"),
                derived(
                        COLD_LIMIT.label(),
                        span * amongMany,
                        "those statements with " + PgbenchProbes.MANY + " backends taking turns"),
                new Cost(
                        COLD_MOVE.label(),
                        span * amongMany,
                        "estimated",
                        "as cold_limit: the other core has nothing of the task"),
                new Cost(
                        TIME_SLICE.label(),
                        ONE_CORE_SLICE * doublings,
                        "estimated",
                        "Linux's default for so many cores"),
                derived(
                        WAL_FLUSH.label(),
                        timed.applyAsDouble(Probe.FLUSH),
                        "what a logged table adds to an UPDATE, on the clock"),
                derived(WAL_WRITE.label(), timed.applyAsDouble(Probe.FLUSH_CPU), "the same in processor time"))));
    }

    private static Cost derived(String name, double nanos, String notes) {
        return nanos > 0
                ? new Cost(name, nanos, "derived", notes)
                : new Cost(name, 0, "estimated", "too small for its probe: " + notes);
    }

    /** The shipped profile with all the engine's steps in proportion, so that they add up to this for one UPDATE. */
    private static CostProfile withUpdateTaking(double nanos) {
        double none = Calibration.modelled(Rung.UPDATE_BY_KEY, scaled(0));
        return scaled(Math.max(0, nanos - none) / (Calibration.modelled(Rung.UPDATE_BY_KEY, scaled(1)) - none));
    }

    private static CostProfile scaled(double times) {
        List<String> steps = Stream.of(Step.values()).map(Step::label).toList();
        List<Cost> costs = new ArrayList<>();
        for (Cost cost : CostProfile.postgres().costs()) {
            boolean inEngine = steps.contains(cost.name()) || cost.name().startsWith(CostProfile.VARIANT_PREFIX);
            costs.add(
                    inEngine
                            ? new Cost(cost.name(), times * cost.nanos(), "estimated", "scaled to an UPDATE by key")
                            : new Cost(cost.name(), cost.nanos(), "estimated", Calibration.UNMEASURED));
        }
        return CostProfile.postgres().with(costs).with(Step.BIND.label(), 0);
    }
}
