package io.tuplock.internal.sql.exec;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.model.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One query of a WITH clause. It runs at most once, when first read; one that changes rows runs even if never read. */
public final class CommonTableNode implements QueryNode {
    private final QueryNode query;
    private final List<ResultColumn> columns;
    private final boolean hasSideEffects;
    private boolean readMoreThanOnce;
    private boolean read;
    private @Nullable List<@Nullable Object[]> stored;

    /** How far into the stored rows any reader has got. */
    private long furthest;

    public CommonTableNode(QueryNode query, List<ResultColumn> columns, boolean hasSideEffects) {
        this.hasSideEffects = hasSideEffects;
        this.query = query;
        this.columns = columns;
    }

    /** Notes a place that reads it. With a single one that runs once, rows are made only as they are wanted. */
    public void addReader(boolean repeated) {
        readMoreThanOnce |= read || repeated;
        read = true;
    }

    /** Runs a query that has these in its WITH clause. */
    public static QueryNode around(QueryNode body, List<CommonTableNode> tables) {
        return new QueryNode() {
            @Override
            public Command command() {
                return body.command();
            }

            @Override
            public List<ResultColumn> columns() {
                return body.columns();
            }

            @Override
            public long run(Predicate<@Nullable Object[]> rows) {
                tables.forEach(table -> table.stored = null);
                long count = body.run(rows);
                for (int i = tables.size() - 1; i >= 0; i--) {
                    if (tables.get(i).command() != Command.SELECT) {
                        tables.get(i).materialize();
                    }
                }
                tables.forEach(CommonTableNode::refuseUnreadEffects);
                return count;
            }
        };
    }

    /** PostgreSQL makes no row beyond the last that is read, and so would not have locked those. */
    private void refuseUnreadEffects() {
        if (hasSideEffects && command() == Command.SELECT && stored != null && furthest < stored.size()) {
            throw ErrorFields.withHint(
                    Errors.error(
                            SqlState.FEATURE_NOT_SUPPORTED,
                            "reading only part of a WITH query that takes locks is not supported"),
                    "Put the LIMIT inside the WITH query.");
        }
    }

    @Override
    public Command command() {
        return query.command();
    }

    @Override
    public List<ResultColumn> columns() {
        return columns;
    }

    @Override
    public long run(Predicate<@Nullable Object[]> rows) {
        if (!readMoreThanOnce && command() == Command.SELECT) {
            return query.run(rows);
        }
        long count = 0;
        for (@Nullable Object[] values : materialize()) {
            furthest = Math.max(furthest, ++count);
            if (!rows.test(values)) {
                break;
            }
        }
        return count;
    }

    private List<@Nullable Object[]> materialize() {
        if (stored == null) {
            List<@Nullable Object[]> all = new ArrayList<>();
            query.run(values -> {
                HeldRows.check(all.size());
                return all.add(values.clone());
            });
            stored = all;
            furthest = 0;
        }
        return stored;
    }
}
