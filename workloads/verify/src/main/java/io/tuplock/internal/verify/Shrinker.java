package io.tuplock.internal.verify;

import io.tuplock.internal.explore.DivergedException;
import io.tuplock.internal.explore.Grain;
import io.tuplock.internal.explore.Imitation;
import io.tuplock.internal.explore.Pct;
import io.tuplock.internal.explore.RandomWalk;
import io.tuplock.internal.explore.Strategy;
import io.tuplock.internal.explore.Transition;
import io.tuplock.internal.explore.TreeSearch;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.judge.Fault;
import io.tuplock.internal.scenario.Execution;
import io.tuplock.internal.scenario.Scenario;
import io.tuplock.internal.spec.Spec;
import io.tuplock.variant.Variant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Makes a finding as small as it can while the kind of fault stays the same. It drops sessions, then steps, for as long
 * as a new search still fails; then it takes the fewest preemptions, and among those the fewest switches. Its effort is
 * bounded in steps, so a fault that needs a long program may keep more than it needs.
 */
final class Shrinker {
    private static final int STEPS_PER_TRY = 10_000;
    private static final int STEPS_PER_LAST_SEARCH = 50_000;
    private static final int STEPS_FOR_DROPPING = 600_000;

    /** A random walk never ends by itself, and in a small scenario it would only repeat its schedules. */
    private static final int LEAST_STEPS_PER_WALK = 1_000;

    private static final int MOST_PREEMPTIONS = 3;

    /** A failing run. {@code senders} has the session of each statement, in the order sent */
    private record Failure(Finding finding, Scenario asSent, List<Integer> senders) {}

    private final JobRunner runner;
    private final Supplier<Variant> variant;
    private final Depth depth;
    private final Fault.Kind kind;

    Shrinker(JobRunner runner, Supplier<Variant> variant, Depth depth, Fault.Kind kind) {
        this.runner = runner;
        this.variant = variant;
        this.depth = depth;
        this.kind = kind;
    }

    /** The result has the queries that were sent in place of any dialogue, so that it can be saved. */
    Finding shrink(Finding found) {
        // Imitation takes one run a try, so it goes as far as it can before any search is spent.
        Finding smallest = smallest(smallest(found, List::of), Shrinker::quick);
        Finding best = find(smallest.scenario(), this::deepening, STEPS_PER_LAST_SEARCH, true)
                .map(Failure::finding)
                .orElse(smallest);
        Execution run = JobRunner.replay(best.scenario(), variant, best.schedule(), Execution.Observer.NONE);
        return new Finding(run.asSent(), best.schedule(), best.fault());
    }

    /**
     * The smallest spec whose one permutation shows the fault, if whole statements are enough for that. It may need
     * steps that a preemption makes needless, such as a BEGIN, so it is shrunk apart. A spec cannot choose its plans.
     */
    Optional<Spec> export(Scenario found) {
        Function<Strategy, List<Strategy>> whole =
                imitation -> List.of(RandomWalk.prompt(), TreeSearch.wholeStatements());
        Supplier<List<Strategy>> exact = () -> List.of(TreeSearch.wholeStatements(), RandomWalk.prompt());
        return find(found.with(found.premises().withPlans(Map.of())), exact, STEPS_PER_LAST_SEARCH, false)
                .map(failure -> smallest(failure.finding, whole))
                .filter(smallest -> !smallest.scenario().mayCancel())
                .flatMap(smallest -> find(smallest.scenario(), exact, STEPS_PER_LAST_SEARCH, true))
                .map(failure -> withPermutation(failure.asSent.inSql(), failure.senders));
    }

    static Optional<Fault> outside(Set<String> outcomesOfMaster, Execution run) {
        return run.outcome()
                .filter(outcome -> !outcomesOfMaster.contains(outcome))
                .map(Searcher::notUnderMaster);
    }

    private Finding smallest(Finding found, Function<Strategy, List<Strategy>> strategies) {
        long until = runner.steps() + STEPS_FOR_DROPPING;
        Finding smallest = found;
        for (Optional<Finding> next = Optional.of(found); next.isPresent(); ) {
            smallest = next.get();
            Scenario whole = smallest.scenario();
            Execution model = JobRunner.replay(whole, variant, smallest.schedule(), Execution.Observer.NONE);
            next = smaller(whole)
                    .takeWhile(unused -> runner.steps() < until)
                    .flatMap(scenario ->
                            find(
                                    scenario,
                                    () -> strategies.apply(imitation(model, whole, scenario)),
                                    STEPS_PER_TRY,
                                    false)
                                    .stream())
                    .map(Failure::finding)
                    .findFirst();
        }
        return smallest;
    }

    /** A question, or a bug, concerns the user's transactions as they are: half a transfer would break any check. */
    private Stream<Scenario> smaller(Scenario scenario) {
        if (!scenario.premises().bugs().isEmpty() && scenario.language() != Scenario.Language.ACTIONS) {
            return scenario.withFewerSessions();
        }
        return switch (kind) {
            case CHECK_BROKEN -> Stream.empty();
            case ERROR_FOUND -> scenario.withFewerSessions();
            default -> scenario.smaller();
        };
    }

    private static List<Strategy> quick(Strategy imitation) {
        return List.of(
                imitation, TreeSearch.reduced(1, Grain.COARSE), new RandomWalk(1), TreeSearch.reduced(2, Grain.COARSE));
    }

    /** Sessions and steps keep their names as others are dropped. */
    private static Strategy imitation(Execution model, Scenario whole, Scenario part) {
        List<Spec.Session> before = whole.spec().sessions();
        List<Spec.Session> after = part.spec().sessions();
        List<String> names = before.stream().map(Spec.Session::name).toList();
        List<Integer> procs =
                after.stream().map(session -> names.indexOf(session.name())).toList();
        return new Imitation(model.runtime(), procs, (proc, nth) -> {
            List<String> former = before.get(procs.get(proc)).steps().stream()
                    .map(Spec.Step::name)
                    .toList();
            List<Spec.Step> steps = after.get(proc).steps();
            return nth < steps.size() ? former.indexOf(steps.get(nth).name()) : former.size() + nth - steps.size();
        });
    }

    private List<Strategy> deepening() {
        List<Strategy> strategies = new ArrayList<>();
        for (int bound = 0; bound <= MOST_PREEMPTIONS; bound++) {
            strategies.add(TreeSearch.reduced(bound, depth.grain()));
        }
        strategies.add(new Pct(depth.seed()));
        return strategies;
    }

    /** A failure from the first search that has any. */
    private Optional<Failure> find(
            Scenario scenario, Supplier<List<Strategy>> strategies, int steps, boolean fewestSwitches) {
        return judge(scenario)
                .flatMap(judge -> strategies.get().stream()
                        .map(strategy -> failures(scenario, strategy, judge, steps, fewestSwitches))
                        .filter(failures -> !failures.isEmpty())
                        .findFirst()
                        .flatMap(failures -> failures.stream().min(Comparator.comparingInt(Shrinker::switches))));
    }

    private List<Failure> failures(
            Scenario scenario, Strategy strategy, Function<Execution, Optional<Fault>> judge, int steps, boolean all) {
        List<Failure> failures = new ArrayList<>();
        long until = runner.steps() + steps;
        int limit = strategy instanceof RandomWalk ? steps / LEAST_STEPS_PER_WALK : Integer.MAX_VALUE;
        try {
            runner.sweep(scenario, variant, strategy, limit, run -> {
                judge.apply(run)
                        .filter(fault -> fault.kind() == kind)
                        .ifPresent(fault -> failures.add(new Failure(
                                new Finding(scenario, run.schedule(), fault), run.asSent(), sendersOf(run))));
                // A run that does not end is long, and has countless schedules like it.
                boolean endless = run.fault()
                        .filter(fault -> fault.kind() == Fault.Kind.ENDLESS)
                        .isPresent();
                return !endless && (all || failures.isEmpty()) && runner.steps() < until;
            });
        } catch (BadInputException | DivergedException e) {
            return failures; // What is left of the scenario makes no sense, or cannot be searched.
        }
        return failures;
    }

    private Optional<Function<Execution, Optional<Fault>>> judge(Scenario scenario) {
        if (kind == Fault.Kind.UNREPEATABLE) {
            return Optional.of(run -> JobRunner.faultOrDifference(scenario, variant, run));
        } else if (kind != Fault.Kind.NOT_UNDER_MASTER) {
            return Optional.of(Execution::fault);
        }
        try {
            return Searcher.outcomesOfMaster(runner, depth, scenario).map(known -> run -> outside(known, run));
        } catch (BadInputException e) {
            return Optional.empty();
        }
    }

    private static int switches(Failure failure) {
        return failure.finding.schedule().switches();
    }

    private static List<Integer> sendersOf(Execution run) {
        return run.runtime().trace().stream()
                .filter(transition -> transition.stop().isStatement())
                .map(Transition::proc)
                .toList();
    }

    /** A session that sends one statement more than it has steps is rolling back what it left open. */
    private static Spec withPermutation(Spec spec, List<Integer> senders) {
        List<List<Spec.Step>> steps = new ArrayList<>();
        spec.sessions().forEach(session -> steps.add(new ArrayList<>(session.steps())));
        int[] sent = new int[steps.size()];
        List<Spec.Step> order = new ArrayList<>();
        for (int sender : senders) {
            if (sent[sender] == steps.get(sender).size()) {
                steps.get(sender).add(new Spec.Step(spec.sessions().get(sender).name() + "_end", sender, "ROLLBACK;"));
            }
            order.add(steps.get(sender).get(sent[sender]++));
        }
        List<Spec.Session> sessions = new ArrayList<>();
        for (Spec.Session session : spec.sessions()) {
            List<Spec.Step> own = steps.get(sessions.size());
            order.addAll(own.subList(sent[sessions.size()], own.size())); // Those that the fault cut off.
            sessions.add(new Spec.Session(session.name(), session.setup(), own, session.teardown()));
        }
        return new Spec(spec.setup(), spec.teardown(), sessions, List.of(Spec.Permutation.of(order)));
    }
}
