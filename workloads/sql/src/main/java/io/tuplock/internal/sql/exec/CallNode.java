package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.type.RowValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CALL. A procedure with outputs gives them as one row. */
public final class CallNode implements QueryNode {
    private final Expr call;
    private @Nullable RowValue outputs;

    public CallNode(Expr call) {
        this.call = call;
    }

    @Override
    public Command command() {
        return Command.CALL;
    }

    @Override
    public List<ResultColumn> columns() {
        return call.type().hasFields() ? ResultColumn.fieldsOf(call.type()) : List.of();
    }

    @Override
    public void open() {
        outputs = call.value() instanceof RowValue row ? row : null;
    }

    @Override
    public @Nullable Object @Nullable [] next() {
        RowValue row = outputs;
        outputs = null;
        return row == null ? null : row.fields();
    }

    @Override
    public long close() {
        return 0;
    }

    @Override
    public PlanText explain(ExprText text) {
        throw new IllegalStateException("the grammar has no EXPLAIN of CALL");
    }
}
