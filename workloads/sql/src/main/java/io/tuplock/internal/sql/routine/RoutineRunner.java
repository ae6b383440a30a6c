package io.tuplock.internal.sql.routine;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.ast.AnonymousBlock;
import io.tuplock.internal.sql.ast.ObjectDefinition;
import io.tuplock.internal.sql.ast.ObjectDefinition.TriggerEvent;
import io.tuplock.internal.sql.ast.PlStatement;
import io.tuplock.internal.sql.ast.Program;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.ast.TypeName;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.RoutineDef;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.catalog.TriggerDef;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.function.CallContext;
import io.tuplock.internal.sql.function.Overload;
import io.tuplock.internal.sql.function.Routines;
import io.tuplock.internal.sql.function.Signature;
import io.tuplock.internal.sql.function.SqlFunction;
import io.tuplock.internal.sql.function.TableFunction;
import io.tuplock.internal.sql.parser.ProgramParser;
import io.tuplock.internal.sql.plan.Planner;
import io.tuplock.internal.sql.run.QueryRunner;
import io.tuplock.internal.sql.type.RowValue;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Calls routines for one session, and keeps the plans of their statements. */
public final class RoutineRunner implements Routines {
    /** How deep routines may call one another. Each level takes some of the stack. */
    private static final int MAX_DEPTH = 100;

    final CallContext session;
    final Planner planner;
    final QueryRunner runner;
    final Host host;

    /** Whether a routine's statement that is now starting, if it is a CALL, may end the transaction. */
    boolean mayCommit;

    private IdentityHashMap<Program.Embedded, List<Spi.Plan>> plans = new IdentityHashMap<>();
    private final Map<TypeName, SqlType> types = new HashMap<>();
    private Catalog plansOf = Catalog.EMPTY;
    private Catalog typesOf = Catalog.EMPTY;
    private int depth;

    public RoutineRunner(CallContext session, Planner planner, QueryRunner runner, Host host) {
        this.session = session;
        this.planner = planner;
        this.runner = runner;
        this.host = host;
    }

    /** DO. */
    public void run(AnonymousBlock block, boolean topLevel) {
        Program program = ProgramParser.plpgsql(block.source(), ProgramParser.Header.ANONYMOUS);
        Frame frame = new Frame(program.slots(), session.catalog());
        Spi sql = new Spi(this, new IdentityHashMap<>(), frame, program.conflict(), false);
        RoutineResult outcome = new RoutineResult(SqlType.VOID, false, List.of(), false, frame);
        interpret("inline_code_block", program, frame, sql, new Effects(this, frame, sql, outcome, 0, topLevel), 0);
    }

    @Override
    public Overload overload(RoutineDef routine) {
        List<ObjectDefinition.RoutineParameter> given = Instance.given(routine).stream()
                .map(routine.spec().parameters()::get)
                .toList();
        return new Overload(
                given.stream().map(ObjectDefinition.RoutineParameter::name).toList(),
                given.stream()
                        .flatMap(parameter -> Stream.ofNullable(parameter.defaultValue()))
                        .toList(),
                routine.spec().returnsSet(),
                arguments -> {
                    Instance instance = Instance.of(routine, arguments);
                    return instance == null ? null : signature(instance);
                });
    }

    private Signature signature(Instance instance) {
        RoutineDef routine = instance.routine();
        ObjectDefinition.Traits traits = routine.spec().traits();
        List<SqlType> parameters =
                Instance.given(routine).stream().map(instance.types()::get).toList();
        Call call = new Call(instance);
        if (routine.spec().returnsSet()) {
            List<ResultColumn> column = List.of(new ResultColumn(routine.columnName(), instance.result()));
            return new TableFunction(
                    routine.name(),
                    parameters,
                    column,
                    traits.strict(),
                    TableFunction.listing((context, arguments) -> call.run(arguments).stream()
                            .<@Nullable Object[]>map(value -> new @Nullable Object[] {value})
                            .toList()));
        }
        SqlFunction.Interpreted body = (context, arguments) -> {
            List<@Nullable Object> values = call.run(arguments);
            return values.isEmpty() ? null : values.get(0);
        };
        SqlFunction.Volatility volatility =
                SqlFunction.Volatility.valueOf(traits.volatility().toUpperCase(Locale.ROOT));
        return new SqlFunction(
                routine.name(), parameters, instance.result(), volatility, traits.strict(), traits.cost(), body);
    }

    /** What every call of one instance has in common. */
    private final class Call {
        private final Instance instance;
        private final List<Integer> given;
        private final List<Integer> variables;
        private final List<Integer> outputs;
        private final String name;

        Call(Instance instance) {
            this.instance = instance;
            this.given = Instance.given(instance.routine());
            this.variables = instance.variables();
            this.outputs = instance.outputs();
            this.name = instance.routine().signature();
        }

        Frame frame(@Nullable Object[] arguments) {
            RoutineDef routine = instance.routine();
            Frame frame = new Frame(routine.body().slots(), session.catalog());
            for (int slot = 0; slot < variables.size(); slot++) {
                int parameter = variables.get(slot);
                boolean isInput = routine.spec().parameters().get(parameter).isInput();
                frame.declare(
                        slot, instance.types().get(parameter), isInput ? arguments[given.indexOf(parameter)] : null);
            }
            return frame;
        }

        RoutineResult outcome(Frame frame) {
            ObjectDefinition.CreateRoutine spec = instance.routine().spec();
            return new RoutineResult(instance.result(), spec.returnsSet(), outputs, spec.isProcedure(), frame);
        }

        List<@Nullable Object> run(Object[] arguments) {
            RoutineDef routine = instance.routine();
            if (instance.result().is(SqlType.TRIGGER)) {
                throw Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "trigger functions can only be called as triggers");
            }
            boolean topLevel = routine.spec().isProcedure()
                    && (depth == 0 ? host.isAlone() : mayCommit)
                    && routine.spec().traits().settings().isEmpty();
            Frame frame = frame(arguments);
            RoutineResult outcome = outcome(frame);
            call(routine, name, frame, outcome, instance.isSql() ? -1 : variables.size(), topLevel);
            if (outcome.rows.isEmpty() && !outcome.isSet && !instance.isSql()) {
                if (!outcome.isImplicit()) {
                    throw Errors.error("2F005", "control reached end of function without RETURN");
                }
                outcome.addOutputs();
            }
            return outcome.rows;
        }
    }

    /** {@code foundSlot} is that of FOUND, or -1 in SQL, where that is no name. */
    void call(RoutineDef routine, String name, Frame frame, RoutineResult outcome, int foundSlot, boolean topLevel) {
        Map<String, String> settings = routine.spec().traits().settings();
        Map<String, String> before = settings.isEmpty() ? Map.of() : apply(settings);
        Spi sql = statements(routine, frame);
        Effects effects = new Effects(
                this, frame, sql, outcome, foundSlot < 0 ? routine.body().slots() - 1 : foundSlot, topLevel);
        interpret(name, routine.body(), frame, sql, effects, foundSlot);
        // After an error, the rollback does this.
        apply(before);
    }

    private Map<String, String> apply(Map<String, String> settings) {
        Map<String, String> before = new HashMap<>();
        settings.forEach((name, value) -> {
            before.put(name, session.settings().find(name).orElse(""));
            session.settings().set(name, value, true);
        });
        return before;
    }

    private Spi statements(RoutineDef routine, Frame frame) {
        Catalog catalog = session.catalog().current();
        if (!catalog.hasContentsOf(plansOf)) {
            plans = new IdentityHashMap<>();
            plansOf = catalog;
        }
        boolean readOnly = !routine.spec().traits().volatility().equals("volatile");
        return new Spi(this, plans, frame, routine.body().conflict(), readOnly);
    }

    private void interpret(String name, Program program, Frame frame, Spi sql, Effects effects, int foundSlot) {
        if (foundSlot >= 0) {
            frame.declare(foundSlot, SqlType.BOOL, false);
        }
        PlExecutor interpreter = new PlExecutor(session.backend(), frame, sql, effects);
        try {
            if (++depth > MAX_DEPTH) {
                throw tooDeep();
            }
            interpreter.run(program);
        } catch (TuplockException e) {
            String place =
                    foundSlot < 0 ? "SQL function " + name : "PL/pgSQL function " + name + " line " + interpreter.line;
            throw ErrorFields.withContext(
                    ErrorFields.withoutPosition(e),
                    e.context().map(inner -> inner + "\n").orElse("") + place);
        } catch (StackOverflowError e) {
            throw tooDeep();
        } finally {
            depth--;
        }
    }

    static TuplockException tooDeep() {
        return ErrorFields.withHint(
                Errors.error(Errors.STATEMENT_TOO_COMPLEX, "stack depth limit exceeded"),
                "Routines and triggers can call one another at most " + MAX_DEPTH + " levels deep.");
    }

    /** The type of a variable, which is declared anew at every call. */
    SqlType type(TypeName name) {
        if (typesOf != session.catalog().current()) {
            types.clear();
            typesOf = session.catalog().current();
        }
        return types.computeIfAbsent(name, planner::type);
    }

    @Override
    public void validate(RoutineDef routine) {
        Instance instance = new Instance(routine, routine.types(), routine.result());
        if (!instance.isSql() || routine.types().stream().anyMatch(SqlType::isPolymorphic)) {
            return;
        }
        Call call = new Call(instance);
        Frame frame = call.frame(new Object[routine.types().size()]);
        Map<String, String> before = apply(routine.spec().traits().settings());
        Spi sql = statements(routine, frame);
        try {
            for (PlStatement action : routine.body().body().body()) {
                Program.Embedded statement = action instanceof PlStatement.Result result
                        ? result.query()
                        : ((PlStatement.Run) action).statement().sql();
                SqlType row = statement.statement() instanceof Query
                        ? sql.describe(statement)
                        : SqlType.record(List.of(), List.of());
                if (action instanceof PlStatement.Result) {
                    call.outcome(frame).checkResult(row);
                }
            }
        } catch (TuplockException e) {
            throw ErrorFields.withoutPosition(e);
        }
        apply(before);
    }

    @Override
    public TriggerCondition condition(TriggerDef trigger, TableDef table) {
        return new TriggerCall(this, trigger, table).condition();
    }

    @Override
    public @Nullable RowValue fire(
            TriggerDef trigger, TableDef table, TriggerEvent event, @Nullable RowValue old, @Nullable RowValue row) {
        return new TriggerCall(this, trigger, table).fire(event, old, row);
    }
}
