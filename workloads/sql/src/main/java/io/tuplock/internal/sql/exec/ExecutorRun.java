package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.ResultColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The top of a plan: it starts and ends what lasts as long as the statement. Mirrors execMain.c. */
public final class ExecutorRun implements QueryNode {
    /** A part of a plan that lasts as long as the statement, however often it is opened. */
    interface Participant {
        default void start() {}

        /** The statement has succeeded. */
        default void end() {}

        /** The statement is over, one way or the other, and a plan that is kept must not keep its rows. */
        default void release() {}
    }

    private final List<Participant> participants;
    private final QueryNode body;
    private final List<CommonRows> commonTables;

    /** The WITH queries are given in the order that they were written in. */
    public ExecutorRun(PlanState state, QueryNode body, List<CommonRows> commonTables) {
        this.participants = state.participants;
        this.body = body;
        this.commonTables = commonTables;
    }

    @Override
    public Command command() {
        return body.command();
    }

    @Override
    public List<ResultColumn> columns() {
        return body.columns();
    }

    @Override
    public void open() {
        for (int i = 0; i < participants.size(); i++) {
            participants.get(i).start();
        }
        try {
            body.open();
        } catch (RuntimeException e) {
            release();
            throw e;
        }
    }

    @Override
    public @Nullable Object @Nullable [] next() {
        try {
            return body.next();
        } catch (RuntimeException | OutOfMemoryError e) {
            release();
            throw e;
        }
    }

    @Override
    public long close() {
        try {
            long count = body.close();
            for (int i = commonTables.size() - 1; i >= 0; i--) {
                commonTables.get(i).finishChanges();
            }
            for (int i = 0; i < participants.size(); i++) {
                participants.get(i).end();
            }
            return count;
        } finally {
            release();
        }
    }

    private void release() {
        for (int i = 0; i < participants.size(); i++) {
            participants.get(i).release();
        }
    }

    @Override
    public PlanText explain(ExprText text) {
        PlanText plan = PlanText.ofQuery(text, () -> body.explain(text));
        commonTables.forEach(
                table -> plan.initPlan("CTE " + table.name, PlanText.ofQuery(text, () -> table.query.explain(text))));
        return plan;
    }
}
