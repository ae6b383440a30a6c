package io.tuplock.internal.sql.session;

import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.ast.Stmt;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.PreparedSql;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.expr.StatementParameters;
import io.tuplock.internal.sql.plan.Planner;
import io.tuplock.internal.sql.plan.PreparedQuery;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.SqlState;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A statement as one session keeps it. Only a query has a plan; the text of a null statement was empty. */
final class Prepared implements PreparedSql {
    private final String sql;
    private final @Nullable Stmt statement;
    private final List<SqlType> parameterTypes;
    private final Optional<List<ResultColumn>> columns;

    /** A plan holds the state of its run, so a portal takes it away, and another portal gets a new one. */
    private @Nullable PreparedQuery idle;

    private boolean sentAnew;

    Prepared(String sql, @Nullable Stmt statement, List<SqlType> parameterTypes, Optional<List<ResultColumn>> columns) {
        this.sql = sql;
        this.statement = statement;
        this.parameterTypes = parameterTypes;
        this.columns = columns;
    }

    static Prepared of(String sql, Query statement, PreparedQuery query) {
        Optional<List<ResultColumn>> columns =
                query.root().returnsRows() ? Optional.of(query.columns()) : Optional.empty();
        Prepared prepared = new Prepared(sql, statement, query.parameterTypes(), columns);
        prepared.idle = query;
        return prepared;
    }

    @Nullable
    Stmt statement() {
        return statement;
    }

    /** Null if it is no query, or a portal has its plan. */
    @Nullable
    PreparedQuery idlePlan() {
        return idle;
    }

    PreparedQuery takePlan(Query query, Planner planner) {
        PreparedQuery plan = idle != null ? idle : planAfresh(query, planner);
        idle = null;
        return plan;
    }

    void giveBack(PreparedQuery plan) {
        idle = plan;
    }

    PreparedQuery planAfresh(Query query, Planner planner) {
        PreparedQuery plan = planner.prepare(query, new StatementParameters(parameterTypes, true));
        if (!types(plan.columns()).equals(types(columns.orElse(List.of())))) {
            throw Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "cached plan must not change result type");
        }
        if (sentAnew) {
            plan.preferCustomPlans();
        }
        return plan;
    }

    private static List<SqlType> types(List<ResultColumn> columns) {
        return columns.stream().map(ResultColumn::type).toList();
    }

    @Override
    public void planAsIfSentAnew() {
        sentAnew = true;
        if (idle != null) {
            idle.preferCustomPlans();
        }
    }

    @Override
    public String sql() {
        return sql;
    }

    @Override
    public List<SqlType> parameterTypes() {
        return parameterTypes;
    }

    @Override
    public Optional<List<ResultColumn>> columns() {
        return columns;
    }

    @Override
    public List<String> accessPaths() {
        return idle == null ? List.of() : idle.state().accessPaths();
    }
}
