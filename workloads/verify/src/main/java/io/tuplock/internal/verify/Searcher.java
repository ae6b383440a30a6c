package io.tuplock.internal.verify;

import io.tuplock.internal.explore.DivergedException;
import io.tuplock.internal.explore.Grain;
import io.tuplock.internal.explore.Schedule;
import io.tuplock.internal.explore.Strategy;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.judge.Fault;
import io.tuplock.internal.scenario.Execution;
import io.tuplock.internal.scenario.Execution.Observer;
import io.tuplock.internal.scenario.Scenario;
import io.tuplock.internal.scenario.StepError;
import io.tuplock.internal.verify.Depth.Attempt;
import io.tuplock.internal.verify.Depth.Stage;
import io.tuplock.variant.Placement;
import io.tuplock.variant.Policies;
import io.tuplock.variant.Pruning;
import io.tuplock.variant.Variant;
import io.tuplock.variant.Variants;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Supplier;

/** Searches one scenario under one variant, and compares what it finds with {@code master}. */
final class Searcher {
    static final Supplier<Variant> MASTER = Variants.factory("master");

    /** Besides each run with a new outcome, one in so many is made twice. */
    private static final int REPEAT_ONE_IN = 16;

    /** A search at the coarse grain is followed by this share of the random schedules, at the fine one. */
    private static final int FINE_SAMPLE_ONE_IN = 10;

    static final int MOST_PLAN_COMBINATIONS = 32;

    private final JobRunner runner;
    private final Supplier<Variant> variant;
    private final Depth depth;
    private final Scenario scenario;

    /** Each with the fault that it would be if master lacked it. */
    private final Map<String, Finding> outcomes = new LinkedHashMap<>();

    /** The errors that every finished run has had. */
    private final List<StepError> constantErrors = new ArrayList<>();

    private Optional<Finding> finding = Optional.empty();
    private long schedules;
    private long aborts;
    private boolean usedKeyShare;
    private boolean drewAtRandom;
    private boolean leftPlans;

    /** Other pruning or placement gives rows in another order, and so other results, waits and deadlocks. */
    private boolean storesAsMaster = true;

    Searcher(JobRunner runner, Supplier<Variant> variant, Depth depth, Scenario scenario) {
        this.runner = runner;
        this.variant = variant;
        this.depth = depth;
        this.scenario = scenario;
    }

    Report search() {
        refuseIfTooLong();
        List<Attempt> attempts = depth.attempts(scenario.sessions());
        int tried = 0;
        while (!sweep(attempts.get(tried)) && finding.isEmpty() && tried + 1 < attempts.size()) {
            tried++;
        }
        Attempt last = attempts.get(tried);
        Optional<StepError> rejection =
                constantErrors.stream().filter(StepError::isRejection).findFirst();
        if (finding.isEmpty() && rejection.isPresent()) {
            // A misspelt step would pass the search without ever having run.
            throw new BadInputException(scenario.name() + ": in every schedule that ran, "
                    + rejection.get().session() + " got ERROR: "
                    + rejection.get().message());
        }
        Set<String> unseen = new LinkedHashSet<>(outcomes.keySet());
        if (matchWithMaster(last, unseen) && last.stage().isComplete()) {
            holdToMaster(unseen);
        }
        if (finding.isEmpty() && !last.stage().isRandom() && depth.grain() == Grain.COARSE) {
            Attempt sample = new Attempt(Stage.RANDOM, depth.randomSchedules() / FINE_SAMPLE_ONE_IN, false);
            int known = outcomes.size();
            sweep(sample);
            // No search of master is complete at this grain, so what it lacks is only counted.
            Set<String> fresh =
                    new LinkedHashSet<>(outcomes.keySet().stream().skip(known).toList());
            matchWithMaster(sample, fresh);
            matchWithMaster(last, fresh);
            unseen.addAll(fresh);
        }
        return new Report(
                scenario,
                last.stage(),
                attempts.subList(0, tried).stream().anyMatch(attempt -> !attempt.hoped()),
                leftPlans,
                schedules,
                List.copyOf(outcomes.keySet()),
                List.copyOf(unseen),
                aborts,
                usedKeyShare,
                drewAtRandom,
                List.copyOf(constantErrors),
                finding);
    }

    /** Everything that {@code master} can do, if a complete search of it ends within the limit. */
    static Optional<Set<String>> outcomesOfMaster(JobRunner runner, Depth depth, Scenario scenario) {
        Set<String> outcomes = new HashSet<>();
        boolean ended = runner.sweep(scenario, MASTER, depth.strategy(Stage.COMPLETE), depth.maxSchedules(), run -> {
            run.outcome().ifPresent(outcomes::add);
            return true;
        });
        return ended ? Optional.of(outcomes) : Optional.empty();
    }

    static Fault notUnderMaster(String outcome) {
        return new Fault(
                Fault.Kind.NOT_UNDER_MASTER,
                "no schedule of master gives\n" + outcome.indent(2).stripTrailing());
    }

    private boolean sweep(Attempt attempt) {
        try {
            return sweepEachPlan(variant, attempt.stage(), attempt.limit(), this::add);
        } catch (DivergedException e) {
            finding = Optional.of(Finding.diverged(scenario, e));
            return false;
        }
    }

    /** Searches once for each combination of the plans that the statements may have. Returns whether all ended. */
    private boolean sweepEachPlan(
            Supplier<Variant> under, Stage stage, int limit, BiPredicate<Scenario, Execution> visitor) {
        List<Map<String, Integer>> combinations =
                new ArrayList<>(List.of(scenario.premises().plans()));
        for (int i = 0; i < Math.min(combinations.size(), MOST_PLAN_COMBINATIONS); i++) {
            Map<String, Integer> plans = combinations.get(i);
            Scenario planned = scenario.with(scenario.premises().withPlans(plans));
            Strategy strategy = depth.strategy(stage);
            Map<String, Integer> choices = new TreeMap<>();
            int[] made = {0};
            boolean[] wanted = {true};
            boolean ended = runner.sweep(planned, under, strategy, limit, run -> {
                runner.noteShareDone(Math.max(strategy.shareDone(), (double) made[0]++ / limit));
                run.planChoices().forEach((choice, count) -> choices.merge(choice, count, Math::max));
                wanted[0] = visitor.test(planned, run);
                return wanted[0];
            });
            if (!wanted[0] || !(ended || stage.isRandom())) {
                return false;
            }
            choices.forEach((choice, count) -> {
                for (int plan = 1; plan < count; plan++) {
                    Map<String, Integer> other = new TreeMap<>(plans);
                    if (other.putIfAbsent(choice, plan) == null && !combinations.contains(other)) {
                        combinations.add(other);
                    }
                }
            });
        }
        leftPlans |= combinations.size() > MOST_PLAN_COMBINATIONS;
        return !stage.isRandom() && combinations.size() <= MOST_PLAN_COMBINATIONS;
    }

    private boolean add(Scenario planned, Execution run) {
        schedules++;
        aborts += run.judge().abortedOnPurpose() ? 1 : 0;
        usedKeyShare |= run.judge().usedKeyShare();
        drewAtRandom |= run.runtime().drewAtRandom();
        Policies policies = run.engine().policies();
        storesAsMaster &= policies.pruning() == Pruning.POSTGRES && policies.placement() == Placement.POSTGRES;
        boolean isNew =
                run.outcome().filter(outcome -> !outcomes.containsKey(outcome)).isPresent();
        if (isNew && outcomes.isEmpty()) {
            constantErrors.addAll(run.errors());
        }
        if (isNew) {
            constantErrors.removeIf(error -> run.errors().stream().noneMatch(error::isLike));
            String outcome = run.outcome().orElseThrow();
            outcomes.put(outcome, new Finding(run.scenario(), run.schedule(), notUnderMaster(outcome)));
        }
        Optional<Fault> fault = isNew || schedules % REPEAT_ONE_IN == 0
                ? JobRunner.faultOrDifference(planned, variant, run)
                : run.fault();
        finding = fault.map(found -> new Finding(run.scenario(), run.schedule(), found));
        return finding.isEmpty();
    }

    /** Takes from {@code left} what master is seen to give. Returns whether its search ended with something left. */
    private boolean matchWithMaster(Attempt attempt, Set<String> left) {
        if (finding.isPresent() || variant.get().getClass() == MASTER.get().getClass()) {
            left.clear();
        }
        int limit = attempt.hoped() ? depth.maxSchedules() : attempt.limit();
        return !left.isEmpty()
                && sweepEachPlan(MASTER, attempt.stage(), limit, (planned, run) -> {
                    run.outcome().ifPresent(left::remove);
                    return !left.isEmpty();
                });
    }

    /** The reference allows any order of service, so a variant that claims master's is held to that here. */
    private void holdToMaster(Set<String> lacking) {
        Variant sample = variant.get();
        if (storesAsMaster && !sample.changesQueueOrder() && !sample.abortsTransactions()) {
            finding = lacking.stream().findFirst().map(outcomes::get);
        }
    }

    private void refuseIfTooLong() {
        JobRunner.replay(scenario, MASTER, new Schedule(List.of()), Observer.NONE)
                .fault()
                .filter(fault -> fault.kind() == Fault.Kind.ENDLESS)
                .ifPresent(fault -> {
                    throw new BadInputException(scenario.name() + " is too large to search: even under master "
                            + fault.evidence() + ", which is the limit");
                });
    }
}
