package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.expr.Expr;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What INSERT, UPDATE and DELETE share: they change a row for each that a source gives. */
public abstract class ModifyNode implements QueryNode {
    /** One item of SET. The value already has the column's type. */
    public record Assignment(int column, Expr value) {}

    final WriteTarget target;
    final PlanState state;
    final RowChanges changes;
    private final RowSource source;
    private final Returning returning;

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
    }

    /** Handles the row that the source is at. */
    abstract void modifyRow();

    @Override
    public final List<ResultColumn> columns() {
        return returning.projection().columns();
    }

    @Override
    public final long run(Predicate<@Nullable Object[]> rows) {
        changes.modifyTable.begin(changes);
        changes.beforeStatement();
        source.run(() -> {
            modifyRow();
            @Nullable Object[] returned = changes.takeReturned();
            // A change goes on to its end, whether or not more rows are wanted.
            boolean unused = returned != null && rows.test(returned);
            return true;
        });
        changes.modifyTable.end();
        return changes.afterStatement();
    }
}
