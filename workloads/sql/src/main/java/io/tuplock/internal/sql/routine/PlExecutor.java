package io.tuplock.internal.sql.routine;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.InnerTransaction;
import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.sql.ast.PlStatement;
import io.tuplock.internal.sql.ast.Program;
import io.tuplock.internal.sql.ast.Program.Destination;
import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.exec.HeldRows;
import io.tuplock.internal.sql.type.RowValue;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the blocks, branches and loops of one call. Mirrors pl_exec.c. */
final class PlExecutor {
    /** How a statement ended. For the last two, {@link #leaving} has the label. */
    private enum Flow {
        NEXT,
        RETURN,
        EXIT,
        CONTINUE
    }

    /** A loop over a query fetches this many rows before it first runs its body, and so locks them; later, more. */
    private static final int FIRST_FETCH = 10;

    private static final int LATER_FETCHES = 50;

    private final Backend backend;
    private final Frame frame;
    private final Spi sql;
    private final Effects effects;
    private String leaving = "";
    int line;

    PlExecutor(Backend backend, Frame frame, Spi sql, Effects effects) {
        this.backend = backend;
        this.frame = frame;
        this.sql = sql;
        this.effects = effects;
    }

    void run(Program program) {
        block(program.body());
    }

    private Flow all(List<PlStatement> actions) {
        backend.heap().interrupts().check();
        backend.proc().charge(Step.OPERATOR, Math.max(1, actions.size()));
        Flow flow = Flow.NEXT;
        for (int i = 0; flow == Flow.NEXT && i < actions.size(); i++) {
            flow = one(actions.get(i));
        }
        return flow;
    }

    private Flow one(PlStatement action) {
        if (action instanceof PlStatement.Located located) {
            line = located.line();
            return one(located.action());
        } else if (action instanceof PlStatement.Block block) {
            return block(block);
        } else if (action instanceof PlStatement.If choice) {
            for (PlStatement.Branch branch : choice.branches()) {
                if (holds(branch.condition())) {
                    return all(branch.body());
                }
            }
            return all(choice.otherwise());
        } else if (action instanceof PlStatement.Loop loop) {
            Passes passes = new Passes(loop.label(), loop.body());
            while (passes.goOn() && (loop.condition() == null || holds(loop.condition()))) {
                passes.run();
            }
            return passes.flow();
        } else if (action instanceof PlStatement.ForRange loop) {
            return range(loop);
        } else if (action instanceof PlStatement.ForRows loop) {
            return rows(loop);
        } else if (action instanceof PlStatement.ForEach loop) {
            return elements(loop);
        } else if (action instanceof PlStatement.Leave leave) {
            leaving = leave.label();
            return leave.continues() ? Flow.CONTINUE : Flow.EXIT;
        }
        effects.perform(action);
        return action instanceof PlStatement.Return ? Flow.RETURN : Flow.NEXT;
    }

    private boolean holds(Program.Embedded condition) {
        return sql.evaluate(condition, SqlType.BOOL) instanceof Boolean truth && truth;
    }

    private Flow block(PlStatement.Block block) {
        all(block.declarations());
        Flow flow = block.handlers().isEmpty() ? all(block.body()) : guarded(block);
        return flow == Flow.EXIT && !leaving.isEmpty() && leaving.equals(block.label()) ? Flow.NEXT : flow;
    }

    /** The body is a subtransaction, so an error gives up its changes and its locks. Variables keep their values. */
    private Flow guarded(PlStatement.Block block) {
        InnerTransaction inner = new InnerTransaction(backend);
        RuntimeException failure;
        effects.subtransactions++;
        try {
            Flow flow = all(block.body());
            inner.commit();
            return flow;
        } catch (RuntimeException e) {
            failure = e;
        } catch (StackOverflowError e) {
            failure = RoutineRunner.tooDeep();
        } finally {
            effects.subtransactions--;
        }
        inner.abort(failure);
        for (PlStatement.Handler handler : block.handlers()) {
            if (failure instanceof TuplockException error && catches(handler, error)) {
                frame.declare(block.errorSlot(), SqlType.TEXT, error.sqlState());
                frame.declare(block.errorSlot() + 1, SqlType.TEXT, error.getMessage());
                TuplockException outer = effects.handled;
                effects.handled = error;
                try {
                    return all(handler.body());
                } finally {
                    effects.handled = outer;
                }
            }
        }
        throw failure;
    }

    /** A code that ends in 000 stands for its class. OTHERS lets a cancel and a failed assertion through. */
    private static boolean catches(PlStatement.Handler handler, TuplockException error) {
        String state = error.sqlState();
        return !ErrorFields.isFatal(error)
                && !state.equals(SqlState.ADMIN_SHUTDOWN)
                && handler.conditions().stream()
                        .anyMatch(condition -> condition.isEmpty()
                                ? !state.equals(SqlState.QUERY_CANCELED) && !state.equals("P0004")
                                : state.equals(condition) || condition.equals(state.substring(0, 2) + "000"));
    }

    /** The passes of one loop. */
    private final class Passes {
        private final String label;
        private final List<PlStatement> body;
        private @Nullable Flow ending;
        private boolean any;

        Passes(String label, List<PlStatement> body) {
            this.label = label;
            this.body = body;
        }

        boolean goOn() {
            return ending == null;
        }

        void run() {
            any = true;
            Flow flow = all(body);
            boolean own = flow != Flow.RETURN && (leaving.isEmpty() || leaving.equals(label));
            if (flow != Flow.NEXT && !(own && flow == Flow.CONTINUE)) {
                ending = own ? Flow.NEXT : flow;
            }
        }

        Flow flow() {
            return ending == null ? Flow.NEXT : ending;
        }

        /** The same, for a loop that sets FOUND. */
        Flow finish() {
            effects.setFound(any);
            return flow();
        }
    }

    private Flow range(PlStatement.ForRange loop) {
        long from = bound(loop.from(), "lower bound");
        long to = bound(loop.to(), "upper bound");
        long step = loop.step() == null ? 1 : bound(loop.step(), "BY value");
        if (step <= 0) {
            throw Errors.error(Errors.INVALID_PARAMETER_VALUE, "BY value of FOR loop must be greater than zero");
        }
        Passes passes = new Passes(loop.label(), loop.body());
        for (long at = from;
                passes.goOn() && (loop.reverse() ? at >= to : at <= to);
                at += loop.reverse() ? -step : step) {
            frame.declare(loop.slot(), SqlType.INT4, (int) at);
            passes.run();
        }
        return passes.finish();
    }

    private int bound(Program.Embedded expression, String what) {
        if (!(sql.evaluate(expression, SqlType.INT4) instanceof Integer value)) {
            throw Errors.error(Errors.NULL_VALUE_NOT_ALLOWED, "%s of FOR loop cannot be null", what);
        }
        return value;
    }

    private Flow elements(PlStatement.ForEach loop) {
        Spi.Typed array = sql.evaluate(loop.array());
        if (array.value() == null) {
            throw Errors.error(Errors.NULL_VALUE_NOT_ALLOWED, "FOREACH expression must not be null");
        } else if (!array.type().isArray()) {
            throw Errors.error(
                    Errors.DATATYPE_MISMATCH,
                    "FOREACH expression must yield an array, not type %s",
                    array.type().displayName());
        }
        Passes passes = new Passes(loop.label(), loop.body());
        List<?> items = (List<?>) array.value();
        for (int i = 0; passes.goOn() && i < items.size(); i++) {
            if (items.get(i) instanceof RowValue row) {
                effects.assign(loop.into(), row);
            } else {
                effects.assign(loop.into().get(0), new Spi.Typed(array.type().element(), items.get(i)));
            }
            passes.run();
        }
        return passes.finish();
    }

    private Flow rows(PlStatement.ForRows loop) {
        Fetcher fetcher = new Fetcher(loop);
        sql.run(loop.query(), false, fetcher);
        if (fetcher.rowType == null) {
            throw Errors.error(
                    "42P11", "cannot open %s query as cursor", sql.command == null ? "this" : sql.command.name());
        }
        fetcher.drain();
        if (!fetcher.passes.any) {
            effects.assign(loop.into(), Frame.nulls(fetcher.rowType));
        }
        return fetcher.passes.finish();
    }

    /** Runs a loop's body in the middle of its query, as a cursor does, unless the query has to finish first. */
    private final class Fetcher implements Spi.Receiver {
        private final PlStatement.ForRows loop;
        private final List<Destination> into;
        private final Passes passes;
        private final List<RowValue> fetched = new ArrayList<>();
        private @Nullable SqlType rowType;
        private int batch;

        Fetcher(PlStatement.ForRows loop) {
            this.loop = loop;
            this.into = loop.into();
            this.passes = new Passes(loop.label(), loop.body());
        }

        @Override
        public void describe(SqlType row, Command command) {
            rowType = row;
            boolean commits = loop.mayCommit() && effects.mayCommit();
            if (commits && sql.wrote) {
                throw Errors.error(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "COMMIT in a loop over a query that locks or changes rows is not supported");
            }
            // Where the routine could commit, PostgreSQL fetches one row at a time.
            batch = commits || command != Command.SELECT || sql.changesRows
                    ? Integer.MAX_VALUE
                    : effects.topLevel ? 1 : FIRST_FETCH;
        }

        @Override
        public boolean accept(RowValue row) {
            HeldRows.checkMemory(fetched.size());
            fetched.add(row);
            if (fetched.size() == batch) {
                drain();
                batch = batch == 1 ? 1 : LATER_FETCHES;
            }
            return passes.goOn();
        }

        void drain() {
            for (int i = 0; passes.goOn() && i < fetched.size(); i++) {
                effects.assign(into, fetched.get(i));
                passes.run();
            }
            fetched.clear();
        }
    }
}
