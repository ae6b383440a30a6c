package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.expr.Expr;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What INSERT, UPDATE, DELETE and MERGE share: they change a row for each that a source gives. */
public abstract class ModifyNode implements QueryNode, ExecutorRun.Participant {
    /** One item of SET. The value already has the column's type. */
    public record Assignment(int column, Expr value) {}

    final WriteTarget target;
    final PlanState state;
    final RowChanges changes;
    private final RowSource source;
    private final Returning returning;
    private boolean ended;
    private long count;

    ModifyNode(
            WriteTarget target,
            RowSource source,
            RowChanges.Intent intent,
            Returning returning,
            RowChanges.Conflicts conflicts) {
        this.target = target;
        this.state = target.state;
        this.changes = new RowChanges(target, intent, returning, conflicts);
        this.source = source;
        this.returning = returning;
        state.participants.add(this);
    }

    /** Moves to the next row to handle. */
    boolean nextInput() {
        return source.next();
    }

    /** Handles the row that the source is at. */
    abstract void modifyRow();

    @Override
    public final List<ResultColumn> columns() {
        return returning.projection().columns();
    }

    /** Every part of a statement writes under one command id, though functions that it calls use later ones. */
    @Override
    public void start() {
        changes.modifyTable.begin(changes);
    }

    @Override
    public final void open() {
        ended = false;
        changes.beforeStatement();
        source.open();
    }

    @Override
    public final @Nullable Object @Nullable [] next() {
        while (!ended) {
            if (nextInput()) {
                modifyRow();
                @Nullable Object[] returned = changes.takeReturned();
                if (returned != null) {
                    return returned;
                }
            } else {
                ended = true;
                source.close();
                count = changes.afterStatement();
            }
        }
        return null;
    }

    @Override
    public final long close() {
        while (!ended) {
            next();
        }
        return count;
    }

    @Override
    public final void end() {
        changes.modifyTable.end();
    }

    @Override
    public PlanText explain(ExprText text) {
        String verb = command().name().charAt(0) + command().name().substring(1).toLowerCase(Locale.ROOT);
        return new PlanText(verb + " on " + text.withAlias(target.table.name(), target.row), source.explain(text))
                .evaluates(returning.projection().expressions(), text);
    }
}
