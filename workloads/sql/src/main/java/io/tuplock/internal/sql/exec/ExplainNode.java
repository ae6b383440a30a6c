package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** EXPLAIN. With ANALYZE the statement runs first. */
public final class ExplainNode implements QueryNode {
    private final QueryNode query;
    private final boolean analyze;
    private final List<String> lines;
    private int position;

    public ExplainNode(QueryNode query, boolean analyze, ExprText text) {
        this.query = query;
        this.analyze = analyze;
        this.lines = query.explain(text).lines();
    }

    @Override
    public Command command() {
        return Command.EXPLAIN;
    }

    @Override
    public List<ResultColumn> columns() {
        return List.of(new ResultColumn("QUERY PLAN", SqlType.TEXT));
    }

    @Override
    public void open() {
        position = 0;
        if (analyze) {
            query.run(row -> true);
        }
    }

    @Override
    public @Nullable Object @Nullable [] next() {
        return position < lines.size() ? new Object[] {lines.get(position++)} : null;
    }

    @Override
    public long close() {
        return position;
    }

    @Override
    public PlanText explain(ExprText text) {
        return query.explain(text);
    }
}
