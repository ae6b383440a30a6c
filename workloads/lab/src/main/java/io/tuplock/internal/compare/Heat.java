package io.tuplock.internal.compare;

import io.tuplock.internal.measure.ModelledTarget;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.workload.CheckFailedException;
import java.util.List;

/**
 * Arms that make their runs of a round together: one alone, or several in turns.
 *
 * @param usualPages the size that most tables reach, towards which a shared one is aged; or 0 if that is not known
 */
record Heat(List<Arm> arms, long usualPages) {
    Heat(List<Arm> arms) {
        this(arms, 0);
    }

    /** A run for each arm. */
    List<Run> run(int round) throws InterruptedException {
        if (arms.size() == 1) {
            return List.of(arms.get(0).run(round));
        } else if (arms.get(0) instanceof TurnTaker first) {
            return first.runInTurns(arms, round);
        }
        List<WorkloadArm> sharing = arms.stream().map(WorkloadArm.class::cast).toList();
        try {
            return ((ModelledTarget) sharing.get(0).target())
                    .runInTurns(sharing.stream().map(arm -> arm.spec(round)).toList(), usualPages);
        } catch (CheckFailedException shared) {
            // Any of them may have spoilt the table. One that fails by itself is named, with a run that repeats it.
            for (Arm arm : arms) {
                arm.run(round);
            }
            throw shared;
        }
    }
}
