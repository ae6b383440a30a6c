package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Expressions;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.ast.TypeName;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.CatalogObject;
import io.tuplock.internal.sql.catalog.RoutineDef;
import io.tuplock.internal.sql.catalog.Sequence;
import io.tuplock.internal.sql.catalog.SessionSequences;
import io.tuplock.internal.sql.catalog.TableColumn;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.catalog.TypeDef;
import io.tuplock.internal.sql.client.CopySource;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.PlanChooser;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.exec.OrderWatch;
import io.tuplock.internal.sql.exec.WriteTarget;
import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.RoutineVariables;
import io.tuplock.internal.sql.expr.StatementParameters;
import io.tuplock.internal.sql.expr.Values;
import io.tuplock.internal.sql.function.CallContext;
import io.tuplock.internal.sql.function.Functions;
import io.tuplock.internal.sql.function.Overload;
import io.tuplock.internal.sql.type.Casts;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.sql.type.TypeId;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes plans for one session, and analyses the expressions in table definitions. */
public final class Planner implements PlanChooser, WriteTarget.TableExpressions {
    final CallContext session;
    final Functions functions;
    final Runnable checkInterrupts;
    final OrderWatch.Doubts doubts = new OrderWatch.Doubts();

    private PlanChooser chooser = (plans, closeCall) -> 0;

    /** The catalog of a detached planner, which must not look at its session's. */
    private final @Nullable Catalog fixed;

    public Planner(CallContext session, Functions functions) {
        this(session, functions, null);
    }

    private Planner(CallContext session, Functions functions, @Nullable Catalog fixed) {
        this.session = session;
        this.functions = functions;
        this.fixed = fixed;
        this.checkInterrupts = fixed == null ? session.backend().heap().interrupts()::check : () -> {};
    }

    /** A planner for the expressions of an index, which any backend may analyse and evaluate. */
    public Planner detached() {
        return new Planner(session, functions, names().withoutRelations());
    }

    /** The catalog in which types and functions are looked up. */
    Catalog names() {
        return fixed == null ? session.catalog().names() : fixed;
    }

    void noteUse(int oid) {
        if (fixed == null) {
            session.catalog().noteUse(oid);
        }
    }

    Overload overload(RoutineDef routine) {
        if (fixed != null) {
            throw Errors.error(
                    SqlState.FEATURE_NOT_SUPPORTED, "function %s in an index is not supported", routine.name());
        }
        noteUse(routine.oid());
        return session.routines().overload(routine);
    }

    public void choosePlans(PlanChooser chooser) {
        this.chooser = chooser;
    }

    @Override
    public int choose(int plans, boolean closeCall) {
        return plans == 1 ? 0 : chooser.choose(plans, closeCall);
    }

    @Override
    public void recheckNeedsPrunedPartition() {
        chooser.recheckNeedsPrunedPartition();
    }

    /** Comes after each of the client's statements, also one that failed. */
    public void endStatement() {
        if (doubts.endStatement()) {
            chooser.choose(1, true);
        }
    }

    public SqlType type(TypeName name) {
        String element = name.name().replace("[]", "");
        Name qualified = new Name(name.schema(), element, name.position());
        names().checkSchema(qualified);
        boolean builtIn = name.schema() == null && SqlType.isBuiltIn(element);
        List<CatalogObject> found = builtIn ? List.of() : names().find(qualified, Catalog::isType);
        try {
            if (found.isEmpty()) {
                boolean elsewhere = name.schema() != null && !name.schema().equals(Catalog.BUILT_IN);
                return SqlType.named(
                        elsewhere ? qualified.qualified() : name.name(),
                        name.modifiers().stream().mapToInt(Integer::intValue).toArray());
            }
            noteUse(found.get(0).oid());
            SqlType type = found.get(0) instanceof TypeDef made ? made.type() : ((TableDef) found.get(0)).rowType();
            return element.equals(name.name()) ? type : type.array();
        } catch (TuplockException e) {
            throw Errors.placed(e, name.position());
        }
    }

    /** An expression of a routine, if it can do without a query around it. Otherwise null. */
    public @Nullable Expr simple(Expression expression, RoutineVariables variables) {
        Planning planning = new Planning(this, Catalog.EMPTY, StatementParameters.of(variables));
        try {
            Binder binder = new Binder(planning, Scope.of()).in("a simple expression");
            Expr bound = binder.bind(expression, binder.coercions::known);
            return planning.callsRoutine ? null : bound;
        } catch (TuplockException e) {
            // It has an aggregate or a set, or else a mistake that the query will show again.
            return null;
        }
    }

    public Expr triggerCondition(Expression condition, RoutineVariables rows) {
        Planning planning = new Planning(this, Catalog.EMPTY, StatementParameters.of(rows));
        planning.definitionPart = "trigger WHEN condition";
        return new Binder(planning, Scope.of()).in("trigger WHEN conditions").condition(condition, "WHEN");
    }

    /** Plans a query, which locks its tables. */
    public PreparedQuery prepare(Query query, StatementParameters parameters) {
        return new PreparedQuery(this, parameters, planning -> planning.plan(query, new Scope(null)));
    }

    /** Plans a COPY FROM. {@code open} is called as it starts, with the columns to read. */
    public PreparedQuery prepareCopy(
            Name table, List<Name> columns, @Nullable Expression where, Function<List<ResultColumn>, CopySource> open) {
        return new PreparedQuery(
                this,
                StatementParameters.none(),
                planning -> new InsertPlanner(planning, new Scope(null), table, null).copy(columns, where, open));
    }

    /** Analyses the defaults and the generation expressions of a table. */
    public void checkColumns(TableDef table) {
        for (TableColumn column : table.columns()) {
            defaultOf(table, column);
            if (column.generated() != null) {
                generated(table, new FromRow(), column);
            }
        }
    }

    public Expr defaultOf(TableDef table, TableColumn column) {
        Sequence sequence = column.sequence();
        Expression written = column.defaultValue();
        if (sequence != null) {
            noteUse(sequence.oid());
            SessionSequences sequences = session.catalog().sequences();
            return new Expr(column.type(), 1, true, List.of()) {
                @Override
                public Object value() {
                    return Values.wrapped(column.type(), sequences.next(sequence));
                }
            };
        }
        return written == null
                ? new Constant(column.type(), null)
                : session.catalog()
                        .under(
                                table.path(),
                                () -> withoutColumns(written, column, "DEFAULT expression", "default expression"));
    }

    @Override
    public Expr generated(TableDef table, FromRow row, TableColumn column) {
        Expression written = Objects.requireNonNull(column.generated());
        for (String name : Expressions.columnNames(written)) {
            if (table.columnNumber(name) >= 0
                    && table.columns().get(table.columnNumber(name)).generated() != null) {
                throw Errors.error(
                        Errors.INVALID_OBJECT_DEFINITION,
                        "cannot use generated column \"%s\" in column generation expression",
                        name);
            }
        }
        Binder binder = over(table, row, "column generation expression");
        Expr value = session.catalog()
                .under(
                        table.path(),
                        () -> binder.bind(
                                written, bound -> binder.coercions.assigned(bound, column, "default expression")));
        if (binder.planning.mutable) {
            throw Errors.error(Errors.INVALID_OBJECT_DEFINITION, "generation expression is not immutable");
        }
        return value;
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

    @Override
    public Expr check(TableDef table, FromRow row, Expression condition) {
        return session.catalog()
                .under(table.path(), () -> over(table, row, "check constraint").condition(condition, "CHECK"));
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
        return binder(part, Scope.of(NamespaceItem.of(table.name(), table.resultColumns(), row, null)));
    }

    private Binder binder(String part, Scope scope) {
        Planning planning = new Planning(this, Catalog.EMPTY, StatementParameters.none());
        planning.definitionPart = part;
        return new Binder(planning, scope).in(part + "s");
    }
}
