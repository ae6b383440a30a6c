package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.exec.ChangeNode;
import io.tuplock.internal.sql.exec.FromRows;
import io.tuplock.internal.sql.exec.JoinKind;
import io.tuplock.internal.sql.exec.MergeNode;
import io.tuplock.internal.sql.exec.ModifyNode;
import io.tuplock.internal.sql.exec.Returning;
import io.tuplock.internal.sql.exec.WriteTarget;
import io.tuplock.internal.sql.expr.ColumnValue;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.Junction;
import io.tuplock.internal.sql.optimizer.CommonTable;
import io.tuplock.internal.sql.optimizer.Exprs;
import io.tuplock.internal.sql.optimizer.JoinTree;
import io.tuplock.internal.sql.optimizer.Optimizer;
import io.tuplock.internal.sql.optimizer.TableEntry;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.LockMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans one UPDATE, DELETE or MERGE. The target is one table of a join, whose rows it then changes. */
final class ChangePlanner {
    private final Planning planning;
    private final Scope scope;
    private final TableDef table;
    private final NamespaceItem range;
    private final TableEntry entry;

    ChangePlanner(Planning planning, Scope scope, Query.TableSource source, @Nullable String alias) {
        this.planning = planning;
        this.scope = scope;
        this.table = planning.open(source.name(), LockMode.ROW_EXCLUSIVE);
        this.range = planning.target(table, alias);
        this.entry = new TableEntry(planning.optimizer, table, source.only(), range.row(), LockMode.ROW_EXCLUSIVE);
        scope.know(range);
    }

    /** UPDATE, or without assignments DELETE. */
    CommonTable.Planned change(
            List<Query.Assignment> set,
            List<Query.From> others,
            @Nullable Expression where,
            List<Query.Target> returned) {
        FromClause.Item from = from(others, false);
        List<NamespaceItem> ranges = FromClause.together(List.of(range), from.ranges());
        Binder binder = new Binder(planning, scope.with(ranges));
        JoinTree tree = JoinTree.Inner.of(List.of(entry, from.tree()), binder.where(where));
        Returning returning = TargetList.returning(planning, new Scope(scope), ranges, range, returned);
        List<ModifyNode.Assignment> assignments = new ColumnValues(binder, table).assignments(set);
        planning.state.noteWrite(set.isEmpty() ? "DELETE" : "UPDATE");
        Optimizer.Joined rows = planning.optimizer.rowsToChange(
                tree,
                () -> Stream.concat(
                        assignments.stream().map(ModifyNode.Assignment::value),
                        returning.projection().expressions().stream()));
        return new CommonTable.Planned(
                new ChangeNode(writeTarget(), rows.input(), assignments, returning), rows.rows());
    }

    /** A side's unmatched rows are joined only if a clause does something with them. */
    CommonTable.Planned merge(Query.Merge merge) {
        boolean keepsTarget = acts(merge, Query.Match.NOT_MATCHED_BY_SOURCE);
        boolean keepsSource = acts(merge, Query.Match.NOT_MATCHED_BY_TARGET);
        FromClause.Item source = from(List.of(merge.source()), keepsTarget);
        if (source.ranges().stream().anyMatch(other -> Objects.equals(other.alias(), range.alias()))) {
            throw Errors.error(
                    Errors.DUPLICATE_ALIAS, "name \"%s\" specified more than once", String.valueOf(range.alias()));
        }
        List<NamespaceItem> both = FromClause.together(source.ranges(), List.of(range));
        Expr written =
                new Binder(planning, scope.with(both)).in("JOIN conditions").condition(merge.on(), "JOIN/ON");
        Expr on = Junction.allOf(
                Junction.conjuncts(written).stream().map(Exprs::neverJoined).toList());
        List<MergeNode.Clause> clauses = new ArrayList<>();
        for (Query.MergeClause clause : merge.clauses()) {
            clauses.add(clause(
                    clause,
                    clause.match() == Query.Match.MATCHED
                            ? both
                            : clause.match() == Query.Match.NOT_MATCHED_BY_SOURCE ? List.of(range) : source.ranges()));
        }
        FromRow action = new FromRow();
        Scope returningScope = new Scope(scope);
        returningScope.mergeAction = new ColumnValue(action, 0, SqlType.TEXT);
        Returning returning = TargetList.returning(planning, returningScope, both, range, merge.returning());
        planning.state.noteWrite("MERGE");
        JoinTree tree = keepsTarget || keepsSource
                ? JoinTree.Outer.of(
                        keepsTarget ? keepsSource ? JoinKind.FULL : JoinKind.LEFT : JoinKind.RIGHT,
                        entry,
                        source.tree(),
                        on)
                : JoinTree.Inner.of(List.of(entry, source.tree()), on);
        Optimizer.Joined rows = planning.optimizer.rowsToChange(
                tree,
                () -> Stream.concat(
                        clauses.stream().flatMap(MergeNode.Clause::expressions),
                        returning.projection().expressions().stream()));
        FromRows sourceRows = new FromRows(source.tree().rows());
        MergeNode.Pairs pairs = new MergeNode.Pairs(rows.input(), on, () -> !keepsTarget || !sourceRows.areNull());
        return new CommonTable.Planned(new MergeNode(writeTarget(), pairs, clauses, action, returning), rows.rows());
    }

    private static boolean acts(Query.Merge merge, Query.Match match) {
        return merge.clauses().stream()
                .anyMatch(clause -> clause.match() == match && clause.action() != Query.MergeAction.NOTHING);
    }

    private MergeNode.Clause clause(Query.MergeClause clause, List<NamespaceItem> visible) {
        Binder binder = new Binder(planning, scope.with(visible));
        Expr condition = binder.in("MERGE WHEN conditions").condition(clause.condition(), "WHEN");
        Query.MergeAction action = clause.action();
        return new MergeNode.Clause(
                clause.match(),
                condition,
                action == Query.MergeAction.NOTHING ? null : Command.valueOf(action.name()),
                new ColumnValues(binder, table).assignments(clause.assignments()),
                action == Query.MergeAction.INSERT
                        ? new InsertPlanner(planning, scope, range).row(clause.columns(), clause.values())
                        : List.of());
    }

    private FromClause.Item from(List<Query.From> items, boolean nullable) {
        return new FromClause(planning, scope, new Locks(List.of(), null)).items(items, nullable);
    }

    private WriteTarget writeTarget() {
        return planning.writeTarget(table, range.row());
    }
}
