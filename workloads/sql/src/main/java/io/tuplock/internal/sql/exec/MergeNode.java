package io.tuplock.internal.sql.exec;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.sql.access.Costs;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TmResult;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * MERGE, over a join of its source and its target. After a conflict it does not go on with its action, as UPDATE does:
 * it has the last version locked, and chooses again. Mirrors ExecMerge.
 */
public final class MergeNode extends ModifyNode {
    /**
     * One WHEN clause.
     *
     * @param command null for DO NOTHING
     * @param values for an INSERT, every column of the table
     */
    public record Clause(
            Query.Match match,
            Expr condition,
            @Nullable Command command,
            List<Assignment> assignments,
            List<Expr> values) {
        public Stream<Expr> expressions() {
            return Stream.of(Stream.of(condition), assignments.stream().map(Assignment::value), values.stream())
                    .flatMap(Function.identity());
        }
    }

    /**
     * The join that the clauses judge.
     *
     * @param hasSource whether the row that it is at has a source row
     */
    public record Pairs(NodeInput input, Expr on, BooleanSupplier hasSource) {}

    /** Hears what became of the row that an action was tried on. */
    private static final class Attempt implements RowChanges.Conflicts {
        Supplier<RowLockMode> mode = () -> RowLockMode.EXCLUSIVE;
        boolean superseded;
        boolean deleted;

        @Override
        public boolean recheck() {
            superseded = true;
            return false;
        }

        /** Whichever action comes next, the lock is the one that the statement's UPDATE clauses call for. */
        @Override
        public RowLockMode lockMode(RowLockMode needed) {
            return mode.get();
        }

        @Override
        public void lost(TmResult reason, boolean byThisCommand) {
            deleted = reason == TmResult.DELETED;
            if (!deleted) {
                throw byThisCommand
                        ? ErrorFields.withHint(
                                Errors.error(
                                        SqlState.CARDINALITY_VIOLATION,
                                        "MERGE command cannot affect row a second time"),
                                "Let no more than one source row match a target row.")
                        : Errors.error(
                                SqlState.TRIGGERED_DATA_CHANGE_VIOLATION,
                                "tuple to be updated or deleted was already modified by an operation triggered by the current command");
            }
        }
    }

    private final Pairs pairs;
    private final List<Clause> clauses;

    /** For each clause, how many operators its condition has, and how many its action. */
    private final int[] conditionOperators;

    private final int[] actionOperators;
    private final FromRow action;
    private final Attempt attempt;

    /** Whether the source row has lost its match, and is yet to be handled as one that has none. */
    private boolean orphaned;

    /** {@code action} gets the value of {@code merge_action()}. */
    public MergeNode(WriteTarget target, Pairs pairs, List<Clause> clauses, FromRow action, Returning returning) {
        this(target, pairs, clauses, action, returning, new Attempt());
    }

    private MergeNode(
            WriteTarget target,
            Pairs pairs,
            List<Clause> clauses,
            FromRow action,
            Returning returning,
            Attempt attempt) {
        super(target, pairs.input.source(), intent(clauses), returning, attempt);
        this.pairs = pairs;
        this.clauses = clauses;
        conditionOperators = clauses.stream()
                .mapToInt(clause -> Costs.operators(List.of(clause.condition)))
                .toArray();
        actionOperators = clauses.stream()
                .mapToInt(clause -> Costs.operators(clause.expressions().skip(1).toList()))
                .toArray();
        this.action = action;
        this.attempt = attempt;
        attempt.mode = changes::modeForAssignedColumns;
    }

    private static RowChanges.Intent intent(List<Clause> clauses) {
        Set<Command> commands = EnumSet.of(Command.MERGE);
        clauses.stream().flatMap(clause -> Stream.ofNullable(clause.command)).forEach(commands::add);
        return RowChanges.Intent.of(
                commands,
                clauses.stream().flatMap(clause -> clause.assignments.stream()).toList());
    }

    @Override
    public Command command() {
        return Command.MERGE;
    }

    @Override
    public void start() {
        super.start();
        orphaned = false;
    }

    @Override
    boolean nextInput() {
        return orphaned || super.nextInput();
    }

    @Override
    void modifyRow() {
        if (orphaned || target.row.isNull()) {
            orphaned = false;
            Clause clause = choose(Query.Match.NOT_MATCHED_BY_TARGET);
            if (clause != null) {
                changes.insert(HeldRow.evaluate(clause.values));
            }
        } else {
            FromRow.Saved scanned = target.row.borrow();
            changeExisting();
            target.row.restore(scanned);
        }
    }

    private void changeExisting() {
        boolean matched = pairs.hasSource.getAsBoolean();
        for (Clause clause = choose(matched); clause != null; clause = choose(matched)) {
            attempt.superseded = false;
            attempt.deleted = false;
            if (clause.command == Command.DELETE) {
                changes.delete();
            } else {
                changes.update(clause.assignments);
            }
            if (!attempt.superseded) {
                // PostgreSQL takes a deleted row for a lost match even if it had no source.
                orphaned |= attempt.deleted;
                return;
            }
            // The engine's slot, which holds the later version, is about to be used again.
            target.row.restore(target.row.save());
            if (matched && !stillMatches()) {
                matched = false;
                orphaned = true;
            }
        }
    }

    /** The join's first row decides, though it may be that of another source row. The clauses go on with the old one. */
    private boolean stillMatches() {
        if (!state.rerunsInRecheck) {
            state.inRecheck = true;
            boolean holds = pairs.on.holds();
            state.inRecheck = false;
            if (holds) {
                state.notePartitionsOf(pairs.input.rows());
            }
            return holds;
        }
        FromRow.Saved[] given = pairs.input.rows().borrow();
        boolean matches = Recheck.holds(state, pairs.input) && !target.row.isNull();
        pairs.input.rows().restore(given);
        return matches
                && (clauses.stream().noneMatch(clause -> clause.match == Query.Match.NOT_MATCHED_BY_SOURCE)
                        || pairs.on.holds());
    }

    private @Nullable Clause choose(boolean matched) {
        return choose(matched ? Query.Match.MATCHED : Query.Match.NOT_MATCHED_BY_SOURCE);
    }

    /** The first clause that applies, unless it says to do nothing. */
    private @Nullable Clause choose(Query.Match match) {
        for (int i = 0; i < clauses.size(); i++) {
            Clause clause = clauses.get(i);
            if (clause.match != match) {
                continue;
            }
            state.charge(Step.OPERATOR, conditionOperators[i]);
            if (clause.condition.holds()) {
                state.charge(Step.OPERATOR, actionOperators[i] - 1); // As in UPDATE, the row's own cost covers one.

                if (clause.command == null) {
                    return null;
                }
                action.set(new Object[] {clause.command.name()});
                return clause;
            }
        }
        return null;
    }
}
