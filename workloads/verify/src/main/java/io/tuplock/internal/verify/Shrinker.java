package io.tuplock.internal.verify;

import io.tuplock.internal.explore.DivergedException;
import io.tuplock.internal.explore.Search;
import io.tuplock.internal.explore.Transition;
import io.tuplock.internal.explore.TreeSearch;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.scenario.Execution;
import io.tuplock.internal.scenario.Fault;
import io.tuplock.internal.scenario.Scenario;
import io.tuplock.internal.spec.Spec;
import io.tuplock.internal.verify.Depth.Stage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Makes a finding as small as it can while the kind of fault stays the same. It drops sessions, then steps, for as long
 * as a new search still fails; then it takes the fewest preemptions, and among those the fewest switches.
 */
final class Shrinker {
    private static final int SCHEDULES_PER_SEARCH = 3_000;
    private static final int MOST_PREEMPTIONS = 3;

    private final Searcher searcher;
    private final Fault.Kind kind;

    Shrinker(Searcher searcher, Fault.Kind kind) {
        this.searcher = searcher;
        this.kind = kind;
    }

    Finding shrink(Finding found) {
        Scenario smallest = smallest(
                found.scenario(),
                scenario -> find(scenario, Shrinker::deepening, false).isPresent());
        return find(smallest, Shrinker::deepening, true).map(Failure::finding).orElse(found);
    }

    /**
     * The smallest spec whose one permutation shows the fault, if whole statements are enough for that. It may need
     * steps that a preemption makes needless, such as a BEGIN, so it is shrunk apart.
     */
    Optional<Spec> export(Scenario found) {
        Function<Scenario, List<Search>> searches = scenario -> List.of(TreeSearch.wholeStatements());
        Predicate<Scenario> fails = scenario -> find(scenario, searches, false).isPresent();
        if (!fails.test(found)) {
            return Optional.empty();
        }
        Scenario smallest = smallest(found, fails);
        return find(smallest, searches, true).map(failure -> withPermutation(smallest.inSql(), failure.senders));
    }

    /** @param senders the session of each statement, in the order sent */
    private record Failure(Finding finding, List<Integer> senders) {}

    private static Scenario smallest(Scenario found, Predicate<Scenario> fails) {
        Scenario smallest = found;
        for (Optional<Scenario> next = Optional.of(found); next.isPresent(); ) {
            smallest = next.get();
            next = smallest.smaller().stream().filter(fails).findFirst();
        }
        return smallest;
    }

    private static List<Search> deepening(Scenario scenario) {
        List<Search> searches = new ArrayList<>();
        for (int bound = 0; bound <= MOST_PREEMPTIONS; bound++) {
            searches.add(TreeSearch.reduced(bound));
        }
        searches.add(Depth.DEFAULT.search(scenario.sessions() <= 2 ? Stage.COMPLETE : Stage.RANDOM));
        return searches;
    }

    /** A failure from the first search that has any. */
    private Optional<Failure> find(
            Scenario scenario, Function<Scenario, List<Search>> searches, boolean fewestSwitches) {
        return judge(scenario)
                .flatMap(judge -> searches.apply(scenario).stream()
                        .map(search -> failures(scenario, search, judge, fewestSwitches))
                        .filter(failures -> !failures.isEmpty())
                        .findFirst()
                        .flatMap(failures -> failures.stream().min(Comparator.comparingInt(Shrinker::switches))));
    }

    private List<Failure> failures(
            Scenario scenario, Search search, Function<Execution, Optional<Fault>> judge, boolean all) {
        List<Failure> failures = new ArrayList<>();
        try {
            searcher.sweep(scenario, search, SCHEDULES_PER_SEARCH, run -> {
                judge.apply(run)
                        .filter(fault -> fault.kind() == kind)
                        .ifPresent(fault -> failures.add(
                                new Failure(new Finding(scenario, run.schedule(), fault), sendersOf(run))));
                // A run that does not end is long, and has countless schedules like it.
                boolean endless = run.fault()
                        .filter(fault -> fault.kind() == Fault.Kind.ENDLESS)
                        .isPresent();
                return !endless && (all || failures.isEmpty());
            });
        } catch (BadInputException | DivergedException e) {
            return failures; // What is left of the scenario makes no sense, or cannot be searched.
        }
        return failures;
    }

    private Optional<Function<Execution, Optional<Fault>>> judge(Scenario scenario) {
        if (kind == Fault.Kind.UNREPEATABLE) {
            return Optional.of(run -> searcher.faultOf(scenario, run));
        } else if (kind != Fault.Kind.NOT_UNDER_MASTER) {
            return Optional.of(Execution::fault);
        }
        try {
            return searcher.outcomesOfMaster(scenario).map(known -> run -> outside(known, run));
        } catch (BadInputException e) {
            return Optional.empty();
        }
    }

    static Optional<Fault> outside(Set<String> outcomesOfMaster, Execution run) {
        return run.outcome()
                .filter(outcome -> !outcomesOfMaster.contains(outcome))
                .map(Searcher::notUnderMaster);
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
