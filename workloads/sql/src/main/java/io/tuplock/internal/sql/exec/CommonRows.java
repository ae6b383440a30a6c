package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.expr.FromRow;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a WITH query that is not merged into its reader. They are made as far as any reader gets. A query that
 * changes rows is run to its end once the statement's body has ended.
 */
public final class CommonRows {
    private static final FromRow.Saved[] NO_ROWS = {};

    final String name;
    final QueryNode query;
    private final KeptRows kept;

    public CommonRows(PlanState state, String name, QueryNode query, List<FromRow> dependsOn) {
        this.name = name;
        this.query = query;
        this.kept = new KeptRows(state, dependsOn);
    }

    private void start() {
        if (kept.renew()) {
            query.open();
        }
    }

    void finishChanges() {
        if (query.command() != Command.SELECT) {
            start();
        }
        query.close();
    }

    /** Makes a reader, which has its own position. */
    public RowSource scan(FromRow row) {
        return new RowSource() {
            private int position;

            @Override
            public void open() {
                position = 0;
                start();
            }

            @Override
            public boolean next() {
                if (position == kept.rows().size()) {
                    @Nullable Object[] values = query.next();
                    if (values == null) {
                        return false;
                    }
                    kept.add(new HeldRow(values.clone(), NO_ROWS));
                }
                row.set(kept.rows().get(position++).keys);
                return true;
            }

            @Override
            public boolean recheck(BooleanSupplier accepts) {
                return !row.isNull() && accepts.getAsBoolean();
            }

            @Override
            public PlanText explain(ExprText text) {
                return new PlanText("CTE Scan on " + text.withAlias(name, row)).scanning(row);
            }
        };
    }
}
