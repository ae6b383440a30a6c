package io.tuplock.internal.verify;

import io.tuplock.internal.judge.Fault;
import io.tuplock.internal.scenario.Execution;
import io.tuplock.internal.scenario.Scenario;
import io.tuplock.variant.Variant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * One schedule, run again. Under one of PostgreSQL's bugs it goes on past the fault, to show what comes of it.
 *
 * @param exact false if the run could not follow the schedule, as after a change to the variant
 */
public record Replay(String story, Optional<Fault> fault, boolean exact) {
    /** Throws a {@link HangException} if the run does not end */
    public static Replay of(Finding saved, Supplier<Variant> variant) {
        try (Jobs jobs = new Jobs(progress -> {})) {
            return jobs.run(saved.scenario().name(), runner -> of(saved, variant, runner));
        }
    }

    static Replay of(Finding saved, Supplier<Variant> variant, JobRunner runner) {
        Scenario scenario = saved.scenario();
        Execution run = JobRunner.replay(scenario, variant, saved.schedule(), Execution.Observer.NONE);
        Optional<Fault> fault = JobRunner.faultOrDifference(scenario, variant, run);
        if (fault.isEmpty() && saved.fault().kind() == Fault.Kind.NOT_UNDER_MASTER) {
            fault = Searcher.outcomesOfMaster(runner, Depth.DEFAULT, scenario)
                    .flatMap(known -> Shrinker.outside(known, run));
        }
        Narrator narrator = new Narrator(scenario);
        Execution told = JobRunner.replay(scenario, variant, saved.schedule(), narrator);
        String end = told.outcome()
                .filter(unused ->
                        narrator.outlastsFault() || saved.fault().kind().isAnswer())
                .map(outcome -> outcome.substring(outcome.lastIndexOf("\nin the end: ")) + "\n")
                .orElse("");
        return new Replay(
                otherPlans(scenario) + narrator.text() + end,
                fault,
                run.schedule().equals(saved.schedule()));
    }

    /** Without this, whoever tried the run on PostgreSQL would not know why it goes otherwise there. */
    private static String otherPlans(Scenario scenario) {
        List<String> sessions = IntStream.range(0, scenario.sessions())
                .filter(session -> scenario.premises().plans().keySet().stream()
                        .anyMatch(choice -> choice.startsWith((session + 1) + ".")))
                .mapToObj(session -> scenario.spec().sessions().get(session).name())
                .toList();
        return sessions.isEmpty()
                ? ""
                : "In " + String.join(" and ", sessions) + ", a statement runs by a plan that is not the cheapest now. "
                        + "PostgreSQL may take it\nwith other statistics, as after ANALYZE.\n\n";
    }
}
