package io.tuplock.internal.validation;

import io.tuplock.internal.compare.Arm;
import io.tuplock.internal.compare.Comparison;
import io.tuplock.internal.compare.Effort;
import io.tuplock.internal.compare.Plan;
import io.tuplock.internal.compare.Progress;
import io.tuplock.internal.compare.Trial;
import io.tuplock.internal.compare.WorkloadArm;
import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.labaccess.Lab;
import io.tuplock.internal.measure.Pulse;
import io.tuplock.internal.report.Account;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.results.Results.Group;
import io.tuplock.internal.sim.SimConfig;
import io.tuplock.internal.teller.Tellers;
import io.tuplock.internal.text.Published;
import io.tuplock.internal.workload.Workload;
import io.tuplock.lab.Experiment;
import io.tuplock.lab.Options;
import io.tuplock.lab.Setup;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Runs each load on PostgreSQL, in the model as shipped, and in the model with two costs fitted to one client. */
public final class Validation {
    public static final int FEWEST_ROUNDS = 5;

    static final String REAL = "PostgreSQL";
    static final String SHIPPED = "as shipped";
    static final String FITTED = "fitted";

    private static final List<Integer> CLIENTS = List.of(1, 2, 8, 50);

    /** The model has none of a real machine's noise. */
    private static final int MODELLED_ROUNDS = 2;

    private final Setup server;
    private final Setup profile;
    private final Duration length;
    private final List<Point> points;

    /** A load with so many clients. */
    record Point(ValidationLoad load, int clients) {
        /** Like pgbench, a run has no warm-up. */
        Setup setup(Duration length) {
            return Setup.of(Options.ROWS, load.rows())
                    .with(Options.TRANSACTION_BLOCK, load.inBlock())
                    .with(Options.CLIENTS, clients)
                    .with(Options.JOBS, Published.JOBS)
                    .with(Options.TIME, length)
                    .with(Options.WARMUP, Duration.ZERO);
        }
    }

    /** @param server the options that name a server or a build, and the costs if they are not the shipped ones */
    public Validation(Setup server, List<ValidationLoad> loads, Duration length) {
        this.server = server.without(Options.COSTS);
        profile = server.without(Options.POSTGRES).without(Options.PG_BIN);
        this.length = length;
        points = Stream.of(ValidationLoad.values())
                .flatMap(load -> CLIENTS.stream().map(clients -> new Point(load, clients)))
                .filter(point -> loads.contains(point.load()) || Fit.POINTS.contains(point))
                .toList();
    }

    public Results run(int rounds, List<String> command, Progress progress) {
        Trial real = trial(REAL, server.with(Options.ENGINE, EngineKind.POSTGRES.label()), rounds);
        Results first = Comparison.run(Plan.of(command, List.of(real, modelled(SHIPPED, Map.of())), 1), progress);
        if (!first.complete()) {
            return first;
        }
        Map<String, Double> costs = Fit.costs(
                CostProfile.load(profile.get(Options.COSTS).orElse(CostProfile.POSTGRES)),
                point -> find(first, REAL, point),
                point -> find(first, SHIPPED, point));
        Results second = Comparison.run(Plan.of(command, List.of(modelled(FITTED, costs)), 1), progress);
        List<Group> groups =
                Stream.concat(first.groups().stream(), second.groups().stream()).toList();
        return Results.of(command, first.machine(), second.complete(), first.tolerancePercent(), groups, List.of());
    }

    public Account account() {
        return new Accuracy(points);
    }

    static Result find(Results results, String arm, Point point) {
        return results.results().stream()
                .filter(result -> result.name().equals(arm)
                        && result.workload().equals(point.load().title())
                        && result.clients() == point.clients())
                .findFirst()
                .orElseThrow();
    }

    private Trial modelled(String name, Map<String, Double> costs) {
        Setup setup = profile.with(Options.ENGINE, EngineKind.SIM.label())
                .with(Options.CORES, Math.min(Runtime.getRuntime().availableProcessors(), SimConfig.MAX_CORES));
        for (Map.Entry<String, Double> cost : costs.entrySet()) {
            setup = setup.with(Options.COST, cost.getKey() + "=" + Math.round(cost.getValue()));
        }
        return trial(name, setup, MODELLED_ROUNDS);
    }

    /** Each round has every point once, so that a machine whose speed drifts treats them all alike. */
    private Trial trial(String name, Setup where, int rounds) {
        List<Arm> arms = points.stream().map(point -> arm(name, where, point)).toList();
        return new Trial(name, arms, Trial.UNCOMPARED, Effort.of(rounds), Trial.Tables.OWN);
    }

    private Arm arm(String name, Setup where, Point point) {
        return arm(
                name,
                where.with(point.setup(length)),
                tellers -> new CountingTellers(point.load().title(), (Tellers) tellers));
    }

    /** An arm as its options say, but with another workload in place of theirs. */
    static Arm arm(String name, Setup setup, UnaryOperator<Workload> replaced) {
        Plan plan = Lab.planOneRun(Experiment.of(setup), Pulse.NONE);
        WorkloadArm planned = (WorkloadArm) plan.trials().get(0).arms().get(0);
        return planned.with(name, replaced.apply(planned.spec().workload()));
    }
}
