package io.tuplock.internal.compare;

import io.tuplock.internal.measure.ModelledTarget;
import io.tuplock.internal.results.CostCase;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results.Group;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.statistics.Estimate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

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
            Result judged = change.kind() == CostCase.Kind.WHAT_IF
                    ? now.against(was, after.results().size(), plan.tolerancePercent())
                    : retested(was, now, after);
            Estimate found = judged.change();
            if (found != null) {
                cases.add(new CostCase(
                        change.kind(),
                        before.baseline().workload(),
                        before.baseline().settings(),
                        now.name(),
                        change.cost(),
                        change.nanos(),
                        found,
                        Objects.requireNonNull(judged.verdict()),
                        now.runs().stream().map(Run::tps).toList()));
            }
        }
        return cases;
    }

    /** Among dozens of cases some would contradict a verdict by chance, so those that do are judged all together. */
    private Result retested(Result was, Result now, Group after) {
        if (now.baseline() || now.verdict() == was.verdict()) {
            return now;
        }
        int cases = (int) plan.costChanges().stream()
                .filter(each -> each.kind() != CostCase.Kind.WHAT_IF)
                .count();
        return now.against(after.baseline(), after.contenders().size() * cases, plan.tolerancePercent());
    }
}
