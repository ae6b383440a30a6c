package io.tuplock.internal.sql.exec;

import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.sql.access.Costs;
import io.tuplock.internal.sql.client.Command;
import java.util.List;
import java.util.Set;

/** UPDATE, or without assignments DELETE. A row that a join gives twice is changed only the first time. */
public final class ChangeNode extends ModifyNode {
    private final Recheck recheck;
    private final int operators;
    private final List<Assignment> assignments;

    public ChangeNode(WriteTarget target, NodeInput input, List<Assignment> assignments, Returning returning) {
        super(
                target,
                input.source(),
                RowChanges.Intent.of(Set.of(assignments.isEmpty() ? Command.DELETE : Command.UPDATE), assignments),
                returning,
                () -> Recheck.holds(target.state, input));
        this.recheck = new Recheck(input);
        this.assignments = assignments;
        this.operators =
                Costs.operators(assignments.stream().map(Assignment::value).toList());
    }

    @Override
    public Command command() {
        return assignments.isEmpty() ? Command.DELETE : Command.UPDATE;
    }

    @Override
    void modifyRow() {
        state.charge(Step.OPERATOR, operators - 1);
        recheck.prepare();
        if (assignments.isEmpty()) {
            changes.delete();
        } else {
            changes.update(assignments);
        }
        recheck.putBack();
    }

    @Override
    public PlanText explain(ExprText text) {
        return super.explain(text)
                .evaluates(assignments.stream().map(Assignment::value).toList(), text);
    }
}
