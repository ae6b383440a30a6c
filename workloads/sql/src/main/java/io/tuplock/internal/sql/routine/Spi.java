package io.tuplock.internal.sql.routine;

import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.sql.ast.AnonymousBlock;
import io.tuplock.internal.sql.ast.Definition;
import io.tuplock.internal.sql.ast.Program;
import io.tuplock.internal.sql.ast.Program.Embedded;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.ast.Stmt;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.client.ResultSink;
import io.tuplock.internal.sql.ddl.Definitions;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.StatementParameters;
import io.tuplock.internal.sql.function.CallContext;
import io.tuplock.internal.sql.parser.SqlText;
import io.tuplock.internal.sql.plan.PreparedQuery;
import io.tuplock.internal.sql.type.RowValue;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.SqlState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs the SQL of one call of a routine. Mirrors SPI. */
final class Spi {
    /** A value, with the type that says what it means. */
    record Typed(SqlType type, @Nullable Object value) {}

    /** Where a statement's rows go. It returns false once it wants no more. */
    @FunctionalInterface
    interface Receiver {
        /** Called before any row, and not at all for a statement that returns none. */
        default void describe(SqlType row, Command command) {}

        boolean accept(RowValue row);
    }

    /** An expression that needs no executor, or else a query. One plan serves one execution at a time. */
    record Plan(
            Catalog catalog,
            Captures variables,
            @Nullable Expr simple,
            @Nullable PreparedQuery query,
            SqlType row) {}

    private static final @Nullable Object[] NO_VALUES = {};

    /** A statement has a plan for each table, search path or set of types that it has met. */
    private static final int MAX_IDLE_PLANS = 16;

    private final RoutineRunner owner;
    private final CallContext session;
    private final IdentityHashMap<Embedded, List<Plan>> idle;
    private final Frame frame;
    private final Program.Conflict conflict;
    private final boolean readOnly;

    /** What the last statement was, if a query, whether it locked or changed rows, and whether it changed any. */
    @Nullable
    Command command;

    boolean wrote;
    boolean changesRows;

    Spi(
            RoutineRunner owner,
            IdentityHashMap<Embedded, List<Plan>> idle,
            Frame frame,
            Program.Conflict conflict,
            boolean readOnly) {
        this.owner = owner;
        this.session = owner.session;
        this.idle = idle;
        this.frame = frame;
        this.conflict = conflict;
        this.readOnly = readOnly;
    }

    /** The value of an expression, or of a query of one column and at most one row. */
    Typed evaluate(Embedded sql) {
        Plan plan = borrow(sql);
        if (plan.simple != null) {
            session.backend().proc().charge(Step.OPERATOR, plan.simple.cost());
        }
        Typed result = plan.simple != null ? new Typed(plan.simple.type(), plan.simple.value()) : single(plan);
        giveBack(sql, plan);
        return result;
    }

    private Typed single(Plan plan) {
        List<SqlType> types = plan.row.fieldTypes();
        if (types.size() != 1) {
            throw Errors.error(Errors.SYNTAX_ERROR, "query returned %s columns", types.size());
        }
        List<RowValue> rows = new ArrayList<>();
        execute(Objects.requireNonNull(plan.query), plan.row, NO_VALUES, row -> rows.add(row) && rows.size() < 2);
        if (rows.size() > 1) {
            throw Errors.error("21000", "query returned more than one row");
        }
        return new Typed(types.get(0), rows.isEmpty() ? null : rows.get(0).fields()[0]);
    }

    @Nullable
    Object evaluate(Embedded sql, SqlType type) {
        Typed result = evaluate(sql);
        return frame.convert(result.value, result.type, type);
    }

    /** Runs a statement, and returns its count of rows. */
    long run(Program.Executable statement, boolean mayCommit, Receiver receiver) {
        Embedded sql = statement.sql();
        if (statement.dynamic()) {
            return dynamic(statement, receiver);
        } else if (!(sql.statement() instanceof Query)) {
            return utility(sql.statement(), mayCommit, receiver);
        }
        Plan plan = borrow(sql);
        owner.mayCommit = mayCommit;
        long count = execute(Objects.requireNonNull(plan.query), plan.row, NO_VALUES, receiver);
        giveBack(sql, plan);
        return count;
    }

    /** The type of a query's rows, without running it. */
    SqlType describe(Embedded sql) {
        return borrow(sql).row;
    }

    private long dynamic(Program.Executable statement, Receiver receiver) {
        if (!(evaluate(statement.sql(), SqlType.TEXT) instanceof String text)) {
            throw Errors.error(Errors.NULL_VALUE_NOT_ALLOWED, "query string argument of EXECUTE is null");
        }
        List<Typed> arguments = statement.using().stream().map(this::evaluate).toList();
        List<Stmt> statements = SqlText.parse(text);
        long count = 0;
        for (int i = 0; i < statements.size(); i++) {
            Receiver rows = i == statements.size() - 1 ? receiver : row -> true;
            if (statements.get(i) instanceof Query query) {
                PreparedQuery prepared = owner.planner.prepare(
                        query,
                        StatementParameters.using(
                                arguments.stream().map(Typed::type).toList()));
                owner.mayCommit = false;
                count = execute(
                        prepared,
                        ResultColumn.recordOf(prepared.columns()),
                        arguments.stream().map(Typed::value).toArray(),
                        rows);
            } else {
                count = utility(statements.get(i), false, rows);
            }
        }
        return count;
    }

    private long execute(PreparedQuery query, SqlType row, @Nullable Object[] values, Receiver receiver) {
        String write = query.state().write();
        if (write != null) {
            checkVolatile(write);
            session.checkWritable(write);
        }
        command = query.root().command();
        wrote = write != null;
        changesRows = write != null && !write.startsWith("SELECT");
        if (query.root().returnsRows()) {
            receiver.describe(row, query.root().command());
        }
        int width = row.fieldTypes().size();
        long count = owner.runner.runInside(
                query, values, readOnly, fields -> receiver.accept(new RowValue(row, Arrays.copyOf(fields, width))));
        command = query.root().command();
        return count;
    }

    private long utility(Stmt statement, boolean mayCommit, Receiver receiver) {
        checkVolatile(
                statement instanceof Definition definition
                        ? Definitions.commandOf(definition).tag(0)
                        : "this statement");
        if (statement instanceof AnonymousBlock block) {
            owner.run(block, mayCommit);
            command = Command.DO;
            return 0;
        }
        long count = owner.runner.keepingSnapshots(() -> owner.host.runUtility(statement, new ResultSink() {
            private SqlType row = SqlType.RECORD;

            @Override
            public void columns(List<ResultColumn> columns) {
                row = ResultColumn.recordOf(columns);
                receiver.describe(row, Command.SHOW);
            }

            @Override
            public void row(@Nullable Object[] values) {
                receiver.accept(
                        new RowValue(row, Arrays.copyOf(values, row.fieldTypes().size())));
            }
        }));
        command = null;
        return count;
    }

    private void checkVolatile(String what) {
        if (readOnly) {
            throw Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "%s is not allowed in a non-volatile function", what);
        }
    }

    /** A plan that fails is never given back, because it may believe that it still has pins. */
    private Plan borrow(Embedded sql) {
        Catalog catalog = session.catalog().current();
        List<Plan> plans = idle.computeIfAbsent(sql, absent -> new ArrayList<>(1));
        for (int i = plans.size() - 1; i >= 0; i--) {
            if (plans.get(i).catalog == catalog && plans.get(i).variables.take(frame)) {
                return plans.remove(i);
            }
        }
        Captures variables = new Captures(sql.names(), conflict, frame);
        Expr simple = sql.expression() == null ? null : owner.planner.simple(sql.expression(), variables);
        if (simple != null) {
            return new Plan(catalog, variables, simple, null, SqlType.RECORD);
        }
        PreparedQuery query = owner.planner.prepare((Query) sql.statement(), StatementParameters.of(variables));
        return new Plan(catalog, variables, null, query, ResultColumn.recordOf(query.columns()));
    }

    private void giveBack(Embedded sql, Plan plan) {
        List<Plan> plans = idle.computeIfAbsent(sql, absent -> new ArrayList<>(1));
        if (plans.size() == MAX_IDLE_PLANS) {
            plans.remove(0);
        }
        plans.add(plan);
    }
}
