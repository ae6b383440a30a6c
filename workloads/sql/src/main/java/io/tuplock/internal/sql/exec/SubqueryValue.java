package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.model.SqlState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The value of a scalar, EXISTS or ARRAY subquery. */
public final class SubqueryValue implements Subplan.Evaluation, ExecutorRun.Participant {
    private final Expression.SubqueryKind kind;
    private final QueryNode query;
    private final boolean correlated;
    private boolean known;
    private @Nullable Object value;

    public SubqueryValue(PlanState state, Expression.SubqueryKind kind, QueryNode query, boolean correlated) {
        this.kind = kind;
        this.query = query;
        this.correlated = correlated;
        state.participants.add(this);
    }

    @Override
    public QueryNode query() {
        return query;
    }

    @Override
    public @Nullable Object value() {
        if (!known || correlated) {
            query.open();
            value = switch (kind) {
                case EXISTS -> query.next() != null;
                case SCALAR -> scalar();
                default -> list();
            };
            query.close();
            known = true;
        }
        return value;
    }

    private @Nullable Object scalar() {
        @Nullable Object[] row = query.next();
        Object first = row == null ? null : row[0];
        if (row != null && query.next() != null) {
            throw Errors.error(
                    SqlState.CARDINALITY_VIOLATION, "more than one row returned by a subquery used as an expression");
        }
        return first;
    }

    private List<@Nullable Object> list() {
        List<@Nullable Object> items = new ArrayList<>();
        for (@Nullable Object[] row = query.next(); row != null; row = query.next()) {
            HeldRows.check(items.size() + 1, row);
            items.add(row[0]);
        }
        return items;
    }

    @Override
    public void start() {
        release();
    }

    @Override
    public void release() {
        known = false;
        value = null;
    }
}
