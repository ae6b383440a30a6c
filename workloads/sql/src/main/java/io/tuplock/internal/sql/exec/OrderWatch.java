package io.tuplock.internal.sql.exec;

import java.util.function.BooleanSupplier;

/**
 * Rows that PostgreSQL may well give in another order, by a plan that is otherwise like this one. A single row has no
 * order, so the doubt that the first row raises is settled if the rows end after it. A reader that stops or fails before
 * then leaves it open, since the other plan might have begun with a row that was not reached.
 */
public final class OrderWatch implements RowSource {
    /** The open doubts of a session's current statement, and of the routines that it calls. */
    public static final class Doubts {
        private int open;
        private long statement;

        /** Whether the statement that has just ended left any. */
        public boolean endStatement() {
            boolean any = open > 0;
            open = 0;
            statement++;
            return any;
        }
    }

    private final Doubts doubts;
    private final RowSource source;
    private long given;

    /** A cursor's rows outlast the statement that read the first. */
    private long raisedIn;

    public OrderWatch(PlanState state, RowSource source) {
        this.doubts = state.doubts;
        this.source = source;
    }

    @Override
    public void expect(long rows) {
        source.expect(rows);
    }

    @Override
    public void open() {
        given = 0;
        source.open();
    }

    @Override
    public boolean next() {
        boolean found = source.next();
        if (found && given++ == 0) {
            doubts.open++;
            raisedIn = doubts.statement;
        } else if (!found && given == 1 && raisedIn == doubts.statement) {
            doubts.open--;
        }
        return found;
    }

    @Override
    public void close() {
        source.close();
    }

    @Override
    public boolean recheck(BooleanSupplier accepts) {
        return source.recheck(accepts);
    }

    @Override
    public PlanText explain(ExprText text) {
        return source.explain(text);
    }
}
