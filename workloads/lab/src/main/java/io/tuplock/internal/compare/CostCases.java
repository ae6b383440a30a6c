package io.tuplock.internal.compare;

import io.tuplock.internal.measure.ModelledTarget;
import io.tuplock.internal.results.CostCase;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results.Group;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.statistics.Estimate;
import io.tuplock.internal.statistics.Verdict;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A modelled trial, made again with one cost changed. */
record CostCases(Plan plan, Plan.CostChange change) {
    Trial changed(Trial trial, int rounds, Trial.Tables tables) {
        String purpose = change.cost() + " " + change.kind().label();
        List<Arm> arms = trial.arms().stream()
                .map(WorkloadArm.class::cast)
                .<Arm>map(arm -> arm.changed(
                        ((ModelledTarget) arm.target()).withCost(change.cost(), change.nanos()),
                        arm.spec().conditions(),
                        purpose))
                .toList();
        return new Trial(trial.title() + ", " + purpose, arms, trial.baseline(), Effort.of(rounds), tables);
    }

    List<CostCase> judge(Group before, Group after) {
        List<CostCase> cases = new ArrayList<>();
        for (int i = 0; i < before.results().size(); i++) {
            Result was = before.results().get(i);
            Result now = after.results().get(i);
            Estimate found = change.kind() == CostCase.Kind.WHAT_IF
                    ? now.ratioTo(was)
                            .map(ratio -> ratio.estimate(
                                    now.engine().confidence(after.results().size())))
                            .orElse(null)
                    : retested(was, now, after);
            if (found != null) {
                cases.add(new CostCase(
                        change.kind(),
                        before.baseline().workload(),
                        before.baseline().settings(),
                        now.name(),
                        change.cost(),
                        change.nanos(),
                        found,
                        Verdict.of(found, plan.tolerancePercent()),
                        now.runs().stream().map(Run::tps).toList()));
            }
        }
        return cases;
    }

    /** Among dozens of cases some would contradict a verdict by chance, so those that do are judged all together. */
    private @Nullable Estimate retested(Result was, Result now, Group after) {
        if (now.baseline() || now.verdict() == was.verdict()) {
            return now.change();
        }
        int cases = (int) plan.costChanges().stream()
                .filter(each -> each.kind() != CostCase.Kind.WHAT_IF)
                .count();
        return now.against(after.baseline(), after.contenders().size() * cases, plan.tolerancePercent())
                .change();
    }
}
