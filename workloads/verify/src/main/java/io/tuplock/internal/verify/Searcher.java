package io.tuplock.internal.verify;

import io.tuplock.internal.explore.DivergedException;
import io.tuplock.internal.explore.Schedule;
import io.tuplock.internal.explore.Search;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.scenario.Execution;
import io.tuplock.internal.scenario.Execution.Observer;
import io.tuplock.internal.scenario.Fault;
import io.tuplock.internal.scenario.Scenario;
import io.tuplock.internal.verify.Depth.Stage;
import io.tuplock.variant.Variant;
import io.tuplock.variant.Variants;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Searches scenarios under one variant, on one thread. */
final class Searcher {
    private static final Supplier<Variant> MASTER = Variants.factory("master");

    final Depth depth;

    /** Every run so far, for whoever watches for a hang. */
    final AtomicLong runs = new AtomicLong();

    private final Supplier<Variant> variant;
    private final boolean isMaster;
    private final boolean mustMatchMaster;

    /** Those of some outcomes that {@code master} did not reach, and whether it never can. */
    private record Unseen(Set<String> outcomes, boolean certain) {}

    /** What one scenario's search has gathered. */
    private final class Harvest {
        final Map<String, Schedule> outcomes = new LinkedHashMap<>();
        Optional<Finding> finding = Optional.empty();
        long schedules;

        /** The rejections that every finished run has had. */
        final Set<String> alwaysRejected = new LinkedHashSet<>();

        boolean add(Scenario scenario, Execution run) {
            schedules++;
            if (run.outcome().isPresent() && outcomes.isEmpty()) {
                alwaysRejected.addAll(run.rejections());
            } else if (run.outcome().isPresent()) {
                alwaysRejected.retainAll(run.rejections());
            }
            run.outcome().ifPresent(outcome -> outcomes.computeIfAbsent(outcome, unused -> run.schedule()));
            finding = faultOf(scenario, run).map(fault -> new Finding(scenario, run.schedule(), fault));
            return finding.isEmpty();
        }
    }

    Searcher(Supplier<Variant> variant, Depth depth) {
        this.variant = variant;
        this.depth = depth;
        Variant sample = variant.get();
        isMaster = sample.getClass() == MASTER.get().getClass();
        mustMatchMaster = !sample.changesQueueOrder();
    }

    Report verify(Scenario scenario) {
        refuseIfTooLong(scenario);
        Harvest harvest = new Harvest();
        List<Stage> stages = depth.stages(scenario.sessions());
        Stage stage = Stage.RANDOM;
        for (Stage candidate : stages) {
            stage = candidate;
            try {
                boolean ended =
                        sweep(scenario, depth.search(stage), depth.limit(stage), run -> harvest.add(scenario, run));
                if (ended || harvest.finding.isPresent()) {
                    break;
                }
            } catch (DivergedException e) {
                Fault fault = new Fault(Fault.Kind.UNREPEATABLE, String.valueOf(e.getMessage()));
                harvest.finding = Optional.of(new Finding(scenario, new Schedule(List.of()), fault));
                break;
            }
        }
        if (harvest.finding.isEmpty() && !harvest.alwaysRejected.isEmpty()) {
            // A misspelt step would pass the search without ever having run.
            throw new BadInputException(scenario.name() + ": in every schedule that ran, "
                    + harvest.alwaysRejected.iterator().next());
        }
        Unseen unseen = unseen(scenario, harvest.finding.isPresent() ? Set.of() : harvest.outcomes.keySet(), stage);
        Optional<Finding> finding = harvest.finding.or(() -> harvest.outcomes.entrySet().stream()
                .filter(outcome -> mustMatchMaster && unseen.certain && unseen.outcomes.contains(outcome.getKey()))
                .findFirst()
                .map(outcome -> new Finding(scenario, outcome.getValue(), notUnderMaster(outcome.getKey()))));
        List<String> outcomes = List.copyOf(harvest.outcomes.keySet());
        return new Report(
                scenario,
                stage,
                !stage.equals(stages.get(0)),
                harvest.schedules,
                outcomes,
                outcomes.stream().filter(unseen.outcomes::contains).toList(),
                finding);
    }

    /** Runs schedules while the visitor says so. Returns whether the search came to its end within the limit. */
    boolean sweep(Scenario scenario, Search search, int limit, Predicate<Execution> visitor) {
        return sweep(scenario, variant, search, limit, visitor);
    }

    Execution replay(Scenario scenario, Schedule schedule, Observer observer) {
        return Execution.run(scenario, variant.get(), schedule.replay(), observer);
    }

    /** The run's own fault, or else that a second run of its schedule differs. */
    Optional<Fault> faultOf(Scenario scenario, Execution run) {
        if (run.fault().isPresent() || run.outcome().isEmpty()) {
            return run.fault();
        }
        Schedule schedule = run.schedule();
        Execution again = replay(scenario, schedule, Observer.NONE);
        boolean same = again.outcome().equals(run.outcome())
                && again.schedule().equals(schedule)
                && again.counters().equals(run.counters());
        return same
                ? Optional.empty()
                : Optional.of(new Fault(
                        Fault.Kind.UNREPEATABLE,
                        "a second run of the same schedule differs; does the variant use static state, a clock or a"
                                + " random number?"));
    }

    /** Everything that {@code master} can do, if a complete search of it ends within the limit. */
    Optional<Set<String>> outcomesOfMaster(Scenario scenario) {
        Set<String> outcomes = new HashSet<>();
        boolean ended = sweep(scenario, MASTER, depth.search(Stage.COMPLETE), depth.maxSchedules(), run -> {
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

    /** The search of master stops as soon as it has matched everything. */
    private Unseen unseen(Scenario scenario, Set<String> outcomes, Stage stage) {
        Set<String> left = new HashSet<>(isMaster ? Set.of() : outcomes);
        boolean ended = !left.isEmpty()
                && sweep(scenario, MASTER, depth.search(stage), depth.limit(stage), run -> {
                    run.outcome().ifPresent(left::remove);
                    return !left.isEmpty();
                });
        return new Unseen(left, ended && stage.isComplete());
    }

    private void refuseIfTooLong(Scenario scenario) {
        Execution.run(scenario, MASTER.get(), new Schedule(List.of()).replay(), Observer.NONE)
                .fault()
                .filter(fault -> fault.kind() == Fault.Kind.ENDLESS)
                .ifPresent(fault -> {
                    throw new BadInputException(scenario.name() + " is too large to search: even under master "
                            + fault.evidence() + ", which is the limit");
                });
    }

    private boolean sweep(
            Scenario scenario, Supplier<Variant> under, Search search, int limit, Predicate<Execution> visitor) {
        for (int made = 0; made < limit; made++) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException();
            }
            Execution run = Execution.run(scenario, under.get(), search, Observer.NONE);
            runs.incrementAndGet();
            if (!visitor.test(run)) {
                return false;
            }
            if (!search.advance(run.runtime())) {
                return true;
            }
        }
        return false;
    }
}
