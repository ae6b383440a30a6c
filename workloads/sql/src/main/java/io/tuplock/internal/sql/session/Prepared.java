package io.tuplock.internal.sql.session;

import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.ast.Stmt;
import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.PreparedSql;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.plan.PreparedQuery;
import io.tuplock.internal.sql.type.SqlType;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A statement as one session keeps it. Only a query has a plan; the text of a null statement was empty. */
record Prepared(
        String sql,
        @Nullable Stmt statement,
        @Nullable PreparedQuery query,
        List<SqlType> parameterTypes,
        Optional<List<ResultColumn>> columns)
        implements PreparedSql {

    static Prepared of(String sql, Query statement, PreparedQuery query) {
        Optional<List<ResultColumn>> columns =
                query.root().returnsRows() ? Optional.of(query.columns()) : Optional.empty();
        return new Prepared(sql, statement, query, query.parameterTypes(), columns);
    }

    @Override
    public boolean locksRows() {
        return query != null
                && query.root().command() == Command.SELECT
                && query.state().write() != null;
    }

    @Override
    public List<String> accessPaths() {
        return query == null ? List.of() : query.state().accessPaths();
    }
}
