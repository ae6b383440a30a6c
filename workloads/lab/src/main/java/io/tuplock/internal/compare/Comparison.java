package io.tuplock.internal.compare;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.measure.Model;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Experiment;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.statistics.Change;
import io.tuplock.internal.statistics.Sample;
import io.tuplock.internal.statistics.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Carries out a {@link Plan}. */
public final class Comparison {
    private final Plan plan;
    private final Rounds rounds;
    private final List<List<Arm>> armsByTrial;
    private final List<Experiment> experiments = new ArrayList<>();

    private Comparison(Plan plan, Progress progress, int parallelism) {
        this.plan = plan;
        rounds = new Rounds(progress, parallelism, plan.seed());
        armsByTrial =
                plan.trials().stream().map(trial -> Arm.allOf(plan, trial, "")).toList();
    }

    /** Uses all of this machine's cores. */
    public static Results run(Plan plan, Progress progress) {
        return run(plan, progress, Runtime.getRuntime().availableProcessors());
    }

    /**
     * Makes every run, and judges them. If the thread is interrupted, it gives what had ended, marked as not complete.
     *
     * @param parallelism how many modelled runs may go at once; it does not change the results
     */
    public static Results run(Plan plan, Progress progress, int parallelism) {
        Comparison comparison = new Comparison(plan, progress, parallelism);
        try {
            comparison.runAll();
            return comparison.results(true);
        } catch (InterruptedException e) {
            return comparison.results(false);
        }
    }

    /** This machine, for results that depend on it. */
    public static @Nullable String machineFor(List<Result> results) {
        if (results.stream().allMatch(result -> result.engine() == EngineKind.SIM)) {
            return null;
        }
        return Runtime.getRuntime().availableProcessors() + " cores, " + System.getProperty("os.name") + " "
                + System.getProperty("os.arch") + ", Java " + System.getProperty("java.version");
    }

    private void runAll() throws InterruptedException {
        for (List<Arm> arms : armsByTrial) {
            Trial trial = arms.get(0).trial();
            Model model = trial.conditions().model();
            String what =
                    trial.workload().name() + " on " + (model == null ? "threads" : model.cores() + " modelled cores");
            if (plan.precisionPercent() == 0) {
                rounds.runUpTo(trial.rounds(), arms, what);
            } else {
                rounds.runUpTo(
                        Math.min(trial.rounds(), trial.conditions().engine().fewestRuns()), arms, what + ", pilot");
                runToPrecision(arms, trial.rounds(), what);
            }
        }
        for (List<Arm> arms : armsByTrial) {
            for (Plan.CostChange change : plan.costChanges()) {
                experiment(arms, change);
            }
        }
    }

    /** Makes the runs that the pilot calls for, and more if it underrated how much runs vary. */
    private void runToPrecision(List<Arm> arms, int most, String what) throws InterruptedException {
        List<Run> done = arms.get(0).runs();
        if (done.size() < most) {
            rounds.runUpTo(Math.min(most, roundsForPrecision(arms)), arms, what);
        }
        while (done.size() < most && isTooWide(arms)) {
            rounds.runUpTo(Math.min(most, Math.max(done.size() + 1, roundsForPrecision(arms))), arms, what);
        }
    }

    private boolean isTooWide(List<Arm> arms) {
        Arm first = arms.get(plan.baseline());
        Sample baseline = throughput(first);
        return arms.stream()
                .filter(arm -> arm != first)
                .map(Comparison::throughput)
                .anyMatch(sample -> Change.canCompare(baseline, sample)
                        && Change.between(baseline, sample, contenders()).margin() > plan.precisionPercent());
    }

    /** Looks only at how much the pilot's runs vary, never at which arm is ahead. */
    private int roundsForPrecision(List<Arm> pilot) {
        Sample baseline = throughput(pilot.get(plan.baseline())).withCautiousVariance();
        int needed = 0;
        for (Arm arm : pilot) {
            Sample sample = throughput(arm).withCautiousVariance();
            if (arm != pilot.get(plan.baseline()) && Change.canCompare(baseline, sample)) {
                needed = Math.max(needed, Change.runsFor(plan.precisionPercent(), baseline, sample, contenders()));
            }
        }
        if (needed > Plan.MAX_ROUNDS && pilot.get(0).trial().rounds() == Plan.MAX_ROUNDS) {
            throw new BadInputException(String.format(
                    Locale.ROOT,
                    "that precision would take more than the limit of %,d runs per variant on %s:"
                            + " ask for less, or lengthen the runs with -T",
                    Plan.MAX_ROUNDS,
                    pilot.get(0).trial().workload().name()));
        }
        return needed;
    }

    private void experiment(List<Arm> unchanged, Plan.CostChange change) throws InterruptedException {
        Trial trial = unchanged.get(0).trial();
        Model model = trial.conditions().model();
        if (model == null) {
            return;
        }
        Model changed = model.withCost(change.cost(), change.nanos());
        String purpose = change.cost() + " " + change.kind().label();
        List<Arm> arms =
                Arm.allOf(plan, new Trial(trial.workload(), trial.conditions().withModel(changed), 0), purpose);
        rounds.runUpTo(unchanged.get(0).runs().size(), arms, trial.workload().name() + ", " + purpose);

        boolean whatIf = change.kind() == Experiment.Kind.WHAT_IF;
        for (int i = 0; i < arms.size(); i++) {
            Sample before = throughput(whatIf ? unchanged.get(i) : arms.get(plan.baseline()));
            Sample after = throughput(arms.get(i));
            if ((whatIf || i != plan.baseline()) && Change.canCompare(before, after)) {
                Change found = whatIf
                        ? Change.between(before, after, arms.size())
                        : retested(verdictOn(unchanged, i), before, after);
                experiments.add(new Experiment(
                        change.kind(),
                        trial.workload().name(),
                        unchanged.get(i).result().settings(),
                        arms.get(i).result().variant(),
                        change.cost(),
                        change.nanos(),
                        found,
                        Verdict.of(found, plan.tolerancePercent()),
                        arms.get(i).runs().stream().map(Run::tps).toList()));
            }
        }
    }

    private @Nullable Verdict verdictOn(List<Arm> arms, int arm) {
        return arms.get(arm)
                .result()
                .against(arms.get(plan.baseline()).result(), contenders(), plan.tolerancePercent())
                .verdict();
    }

    /** Among dozens of cases some would contradict a verdict by chance, so those that do are judged all together. */
    private Change retested(@Nullable Verdict verdict, Sample baseline, Sample arm) {
        Change alone = Change.between(baseline, arm, contenders());
        if (Verdict.of(alone, plan.tolerancePercent()) == verdict) {
            return alone;
        }
        long cases = plan.costChanges().stream()
                .filter(change -> change.kind() != Experiment.Kind.WHAT_IF)
                .count();
        return Change.between(baseline, arm, contenders() * (int) cases);
    }

    private Results results(boolean complete) {
        List<Result> results = new ArrayList<>();
        for (List<Arm> arms : armsByTrial) {
            Arm first = arms.get(plan.baseline());
            List<Arm> begun = arms.stream().filter(arm -> !arm.runs().isEmpty()).toList();
            // An interrupt may have come before the baseline's first run.
            Arm baseline = begun.contains(first) || begun.isEmpty() ? first : begun.get(0);
            for (Arm arm : begun) {
                Result result = arm.result().withPrecision(complete ? plan.precisionPercent() : 0);
                results.add(
                        arm == baseline
                                ? result
                                : result.against(baseline.result(), contenders(), plan.tolerancePercent()));
            }
        }
        return new Results(
                Results.FORMAT_VERSION,
                plan.command(),
                machineFor(results),
                complete,
                plan.tolerancePercent(),
                results,
                experiments);
    }

    private int contenders() {
        return plan.variants().size() - 1;
    }

    private static Sample throughput(Arm arm) {
        return Sample.of(arm.runs(), Run::tps);
    }
}
