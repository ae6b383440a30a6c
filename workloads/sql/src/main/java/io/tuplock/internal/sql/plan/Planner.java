package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Expressions;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.ast.TypeName;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.TableColumn;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.client.CopySource;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.PlanChooser;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.Parameters;
import io.tuplock.internal.sql.function.CallContext;
import io.tuplock.internal.sql.function.Functions;
import io.tuplock.internal.sql.type.Casts;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.sql.type.TypeId;
import io.tuplock.model.SqlState;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes plans for one session, and analyses the expressions in table definitions. */
public final class Planner {
    final CallContext session;
    final Functions functions;
    final Runnable checkInterrupts;

    @Nullable
    PlanChooser chooser;

    public Planner(CallContext session, Functions functions) {
        this(session, functions, session.backend().heap().interrupts()::check);
    }

    private Planner(CallContext session, Functions functions, Runnable checkInterrupts) {
        this.session = session;
        this.functions = functions;
        this.checkInterrupts = checkInterrupts;
    }

    /** A planner for the expressions of an index, which any backend may analyse and evaluate. */
    public Planner detached() {
        return new Planner(session, functions, () -> {});
    }

    public void choosePlans(PlanChooser chooser) {
        this.chooser = chooser;
    }

    public static SqlType type(TypeName name) {
        return Coercions.named(name);
    }

    /** Plans a query, which locks its tables. */
    public PreparedQuery prepare(Query query, Parameters parameters) {
        return new PreparedQuery(this, parameters, planning -> planning.plan(query, new Scope(null)));
    }

    /** Plans a COPY FROM. {@code open} is called as it starts, with the columns to read. */
    public PreparedQuery prepareCopy(
            Name table, List<Name> columns, @Nullable Expression where, Function<List<ResultColumn>, CopySource> open) {
        return new PreparedQuery(
                this,
                Parameters.none(),
                planning -> new InsertPlanner(planning, new Scope(null), table, null).copy(columns, where, open));
    }

    public void checkDefault(TableColumn column) {
        ColumnValues.defaultOf(this, column);
    }

    public @Nullable Object partitionBound(Expression written, TableColumn key) {
        return withoutColumns(written, key, "partition bound", "expression").value();
    }

    /** Evaluates an argument of EXECUTE. */
    public @Nullable Object argument(Expression written, int number, SqlType type) {
        Binder binder = binder("EXECUTE parameter", Scope.of());
        Expr value = binder.bind(written, bound -> {
            Expr converted = binder.coercions.find(bound, type, Casts.Context.ASSIGNMENT);
            if (converted == null) {
                throw Errors.error(
                        Errors.DATATYPE_MISMATCH,
                        "parameter $%s of type %s cannot be coerced to the expected type %s",
                        number,
                        bound.type().displayName(),
                        type.displayName());
            }
            return converted;
        });
        return value.value();
    }

    public Expr check(TableDef table, FromRow row, Expression condition) {
        return over(table, row, "check constraint").condition(condition, "CHECK");
    }

    /** Any backend may call this and {@link #indexPredicate}: what they allow reads nothing of the session. */
    public Expr indexKey(TableDef table, FromRow row, Expression key) {
        Binder binder = over(table, row, "index expression");
        Expr bound = binder.bind(key, binder.coercions::known);
        SqlType type = bound.type().isArray() ? bound.type().element() : bound.type();
        if (type.is(SqlType.JSON) || type.is(SqlType.JSONB) || type.id() == TypeId.RECORD) {
            throw Errors.unsupported(key.position(), "an index on type " + type);
        }
        return immutable(binder, bound);
    }

    public Expr indexPredicate(TableDef table, FromRow row, @Nullable Expression predicate) {
        Binder binder = over(table, row, "index predicate");
        return immutable(binder, binder.condition(predicate, "WHERE"));
    }

    Expr withoutColumns(Expression written, TableColumn column, String part, String what) {
        if (!Expressions.columnNames(written).isEmpty()) {
            throw Errors.at(
                    Expressions.start(written),
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "cannot use column reference in %s",
                    part);
        }
        Binder binder = binder(part, Scope.of());
        return binder.bind(written, bound -> binder.coercions.assigned(bound, column, what));
    }

    private static Expr immutable(Binder binder, Expr bound) {
        if (binder.planning.mutable) {
            throw Errors.error(
                    Errors.INVALID_OBJECT_DEFINITION,
                    "functions in %s must be marked IMMUTABLE",
                    Objects.requireNonNull(binder.planning.definitionPart));
        }
        return bound;
    }

    private Binder over(TableDef table, FromRow row, String part) {
        return binder(part, Scope.of(Range.of(table.name(), table.resultColumns(), row, null)));
    }

    private Binder binder(String part, Scope scope) {
        Planning planning = new Planning(this, Catalog.EMPTY, Parameters.none());
        planning.definitionPart = part;
        return new Binder(planning, scope).in(part + "s");
    }
}
