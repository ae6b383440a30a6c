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

    private static final int MAX_REMEMBERED = 1000;

    private final PlanState state;
    private final RowSource source;
    private final FromRow row;
    private final boolean isVolatile;
    private final boolean locksRows;

    /** The first rows that a source which locks has given. They stand in for it where it cannot be read again. */
    private final List<FromRow.Saved> remembered = new ArrayList<>();

    private boolean hasEnded;
    private long given;
    private boolean lostPlace;
    private long orderedIn = -1;
    private Order order = Order.FORWARD;

    public RerunNode(PlanState state, RowSource source, FromRow row, boolean isVolatile, boolean locksRows) {
        this.state = state;
        this.source = source;
        this.row = row;
        this.isVolatile = isVolatile;
        this.locksRows = locksRows;
        state.rerunsInRecheck = true;
    }

    @Override
    public void expect(long rows) {
        source.expect(rows);
    }

    @Override
    public void open() {
        given = 0;
        hasEnded = false;
        remembered.clear();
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
            hasEnded = true;
            return false;
        }
        given++;
        row.restore(row.save()); // A rerun overwrites the branch's own values.
        if (locksRows && !isVolatile && given <= MAX_REMEMBERED) {
            remembered.add(row.borrow());
        }
        return true;
    }

    @Override
    public void close() {
        source.close();
    }

    /**
     * Which row comes first is up to the plan, so with several the statement depends on that, unless they are grouped.
     * If they cannot be read again, those given so far are tried.
     */
    @Override
    public boolean recheck(BooleanSupplier accepts) {
        // A source that locks skips rows that the statement has changed, so it could not find its place again.
        boolean isRepeatable = !isVolatile && (!locksRows || hasEnded);
        FromRow.Saved joined = row.borrow();
        List<FromRow.Saved> rows = isRepeatable ? readAgain() : new ArrayList<>(remembered);
        row.restore(joined);
        if (orderedIn != state.rechecks && ((rows.size() > 1 && !state.regroupsInRecheck) || !isRepeatable)) {
            orderedIn = state.rechecks;
            order = Order.values()[state.choose(Order.values().length)];
        }
        if (order == Order.BACKWARD) {
            Collections.reverse(rows);
        }
        if (!row.isNull() && !isRepeatable && !isAmong(joined, rows)) {
            rows.add(joined);
        }
        if (!row.isNull() && order == Order.JOINED_FIRST && isAmong(joined, rows)) {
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
