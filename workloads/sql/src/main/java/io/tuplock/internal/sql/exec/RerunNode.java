package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.expr.FromRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * A UNION ALL that PostgreSQL merges into the query around it. Its branches have no row marks, so a recheck reads them
 * all again under the statement's snapshot, and takes the first row that passes.
 */
public final class RerunNode implements RowSource {
    /** The order of the branches, its reverse as in a hash bucket, or the row that was joined before all others. */
    private enum Order {
        FORWARD,
        BACKWARD,
        JOINED_FIRST
    }

    private final PlanState state;
    private final RowSource source;
    private final FromRow row;
    private final boolean isRepeatable;
    private long given;
    private boolean lostPlace;
    private long orderedIn = -1;
    private Order order = Order.FORWARD;

    /** A source that locks or is volatile is not repeatable, and then only the row that was joined is tried. */
    public RerunNode(PlanState state, RowSource source, FromRow row, boolean isRepeatable) {
        this.state = state;
        this.source = source;
        this.row = row;
        this.isRepeatable = isRepeatable;
        state.rerunsInRecheck = true;
    }

    @Override
    public void expect(long rows) {
        source.expect(rows);
    }

    @Override
    public void open() {
        given = 0;
        lostPlace = false;
        source.open();
    }

    @Override
    public boolean next() {
        if (lostPlace) {
            lostPlace = false;
            source.open();
            for (long i = 0; i < given; i++) {
                source.next();
            }
        }
        if (!source.next()) {
            return false;
        }
        given++;
        row.restore(row.save()); // A rerun overwrites the branch's own values.
        return true;
    }

    @Override
    public void close() {
        source.close();
    }

    /** Which row comes first is up to the plan, so with several the statement depends on that. */
    @Override
    public boolean recheck(BooleanSupplier accepts) {
        FromRow.Saved joined = row.borrow();
        List<FromRow.Saved> rows = isRepeatable ? readAgain() : new ArrayList<>();
        row.restore(joined);
        if (orderedIn != state.rechecks && (rows.size() > 1 || !isRepeatable)) {
            orderedIn = state.rechecks;
            order = Order.values()[state.choose(Order.values().length)];
        }
        if (order == Order.BACKWARD) {
            Collections.reverse(rows);
        }
        if (!row.isNull() && (!isRepeatable || (order == Order.JOINED_FIRST && isAmong(joined, rows)))) {
            rows.add(0, joined);
        }
        for (FromRow.Saved each : rows) {
            row.restore(each);
            if (accepts.getAsBoolean()) {
                return true;
            }
        }
        row.restore(joined);
        return false;
    }

    private static boolean isAmong(FromRow.Saved wanted, List<FromRow.Saved> rows) {
        return rows.stream().anyMatch(each -> Arrays.deepEquals(each.values(), wanted.values()));
    }

    private List<FromRow.Saved> readAgain() {
        List<FromRow.Saved> rows = new ArrayList<>();
        lostPlace = true;
        for (source.open(); source.next(); ) {
            rows.add(row.save());
            HeldRows.check(rows.size(), row.borrow().values());
        }
        source.close();
        return rows;
    }

    @Override
    public PlanText explain(ExprText text) {
        return source.explain(text);
    }
}
