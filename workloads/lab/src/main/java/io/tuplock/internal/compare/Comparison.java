package io.tuplock.internal.compare;

import io.tuplock.internal.results.CostCase;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.results.Results.Group;
import io.tuplock.internal.results.Subject;
import java.util.ArrayList;
import java.util.List;

/** Carries out a {@link Plan}. */
public final class Comparison {

    private final Plan plan;
    private final Progress progress;
    private final int parallelism;
    private final List<Group> groups = new ArrayList<>();
    private final List<CostCase> costCases = new ArrayList<>();

    private Comparison(Plan plan, Progress progress, int parallelism) {
        this.plan = plan;
        this.progress = progress;
        this.parallelism = parallelism;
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
            for (Trial trial : plan.trials()) {
                comparison.carryOut(trial);
            }
            return comparison.results(true);
        } catch (InterruptedException e) {
            return comparison.results(false);
        }
    }

    private void carryOut(Trial trial) throws InterruptedException {
        Rounds rounds = new Rounds(Sharing.alone(trial.arms()));
        try {
            rounds = new Rounds(Sharing.heats(trial, this::run));
            rounds.run(trial, new Stopping(trial, rounds, plan.tolerancePercent()), parallelism, plan.seed(), progress);
            groups.addAll(judged(
                    trial, rounds, trial.effort().isUsual() ? 0 : trial.effort().precisionPercent()));
        } catch (InterruptedException e) {
            groups.addAll(judged(trial, rounds, 0));
            throw e;
        } finally {
            trial.arms().forEach(Arm::close);
        }
        if (trial.arms().get(0).engine().isModelled()) {
            for (Plan.CostChange change : plan.costChanges()) {
                underOtherCost(trial, rounds, new CostCases(plan, change));
            }
        }
    }

    private void underOtherCost(Trial trial, Rounds made, CostCases cases) throws InterruptedException {
        Trial changed =
                cases.changed(trial, made.ended(), made.heats().size() == 1 ? Trial.Tables.SHARED : Trial.Tables.OWN);
        long usualPages = made.heats().get(0).usualPages();
        Rounds rounds = new Rounds(Sharing.heats(changed, this::run).stream()
                .map(heat -> new Heat(heat.arms(), usualPages))
                .toList());
        run(changed, rounds, made.ended());
        costCases.addAll(cases.judge(
                groups.get(groups.size() - 1), judged(changed, rounds, 0).get(0)));
    }

    private void run(Trial trial, Rounds rounds, int count) throws InterruptedException {
        rounds.run(trial, () -> count, parallelism, plan.seed(), progress);
    }

    private List<Group> judged(Trial trial, Rounds rounds, double precisionPercent) {
        List<Arm> begun =
                trial.arms().stream().filter(arm -> !rounds.of(arm).isEmpty()).toList();
        List<Result> results = begun.stream()
                .map(arm -> Result.of(subject(arm, rounds), rounds.of(arm)).withPrecision(precisionPercent))
                .toList();
        if (trial.baseline() == Trial.UNCOMPARED || results.isEmpty()) {
            return results.stream().map(result -> new Group(List.of(result))).toList();
        }
        // An interrupt may have come before the baseline's first run.
        int baseline = Math.max(0, begun.indexOf(trial.arms().get(trial.baseline())));
        return List.of(Group.judged(results, baseline, plan.tolerancePercent()));
    }

    private static Subject subject(Arm arm, Rounds rounds) {
        List<Arm> sharing = rounds.heats().get(0).arms();
        return sharing.size() == 1 || arm instanceof TurnTaker
                ? arm.subject()
                : arm.subject()
                        .noting(
                                "In each round, the arms take turns on one table, which "
                                        + sharing.get(0).name()
                                        + " has aged. An effect on the"
                                        + " table's size is then not in the verdict; --tables own puts it in, and needs far more rounds.");
    }

    private Results results(boolean complete) {
        boolean isModelled =
                groups.stream().allMatch(group -> group.baseline().engine().isModelled());
        String machine = Runtime.getRuntime().availableProcessors() + " cores, " + System.getProperty("os.name") + " "
                + System.getProperty("os.arch") + ", Java " + System.getProperty("java.version");
        return Results.of(
                plan.command(), isModelled ? null : machine, complete, plan.tolerancePercent(), groups, costCases);
    }
}
