package io.tuplock.internal.scenario;

import static io.tuplock.internal.scenario.ActionWorld.ID;
import static io.tuplock.internal.scenario.ActionWorld.KEY;
import static io.tuplock.internal.scenario.ActionWorld.PREVIOUS;
import static io.tuplock.internal.scenario.ActionWorld.VERSION;

import io.tuplock.Session;
import io.tuplock.Statement;
import io.tuplock.internal.access.Internals;
import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.TransactionBlock.State;
import io.tuplock.internal.history.Recorder;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.judge.Fault;
import io.tuplock.internal.scenario.Action.Verb;
import io.tuplock.model.Isolation;
import io.tuplock.model.Row;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import io.tuplock.model.WaitPolicy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Runs one session's actions through the library, and tells the history what it saw. */
final class ActionClient implements World.Client {
    private static final String SAVEPOINT = "s";
    private static final String OK = "ok";

    private final ActionWorld world;
    private final int index;
    private final Session session;
    private final Backend backend;
    private final Recorder recorder;

    /** The recorder's mark for each open savepoint. */
    private final List<Integer> marks = new ArrayList<>();

    private int actions;

    ActionClient(ActionWorld world, int index, Session session, Recorder recorder) {
        this.world = world;
        this.index = index;
        this.session = session;
        this.backend = Internals.backend(session);
        this.recorder = recorder;
    }

    @Override
    public Backend backend() {
        return backend;
    }

    @Override
    public String run(String block) {
        String result = OK;
        for (Action action : Action.parse(block)) {
            int version = Action.version(index, actions++);
            try {
                result = action.verb().takesRows() ? inTransaction(action, version) : control(action);
            } catch (TuplockException e) {
                if (e.sqlState().equals(SqlState.UNIQUE_VIOLATION)
                        && action.verb() != Verb.INSERT
                        && action.verb() != Verb.REKEY) {
                    world.execution.fail(
                            Fault.Kind.WRONG_ROW, session.name() + " met a duplicate key, but wrote no key");
                }
                result = world.execution.describeExpected(session.name(), e);
            }
        }
        return result;
    }

    @Override
    public void close() {
        session.rollback();
    }

    private String control(Action action) {
        switch (action.verb()) {
            case LOCK_TIMEOUT -> session.setLockTimeout(Duration.ofMillis(10));
            case STATEMENT_TIMEOUT -> session.setStatementTimeout(Duration.ofSeconds(5));
            case CANCEL -> world.cancel("s" + action.key());
            case BEGIN -> begin(Isolation.READ_COMMITTED);
            case BEGIN_REPEATABLE_READ -> begin(Isolation.REPEATABLE_READ);
            case COMMIT -> {
                return backend.block().commit() ? OK : "rolled back";
            }
            case ROLLBACK -> session.rollback();
            case SAVEPOINT -> {
                session.savepoint(SAVEPOINT);
                marks.subList(backend.heap().transaction().level() - 1, marks.size())
                        .clear();
                marks.add(recorder.savepoint());
            }
            case ROLLBACK_TO -> session.rollbackTo(SAVEPOINT);
            case RELEASE -> session.release(SAVEPOINT);
            default -> vacuum();
        }
        return OK;
    }

    private void begin(Isolation isolation) {
        session.begin(isolation);
        recorder.begin(isolation);
    }

    private void vacuum() {
        if (backend.block().state() == State.IDLE) {
            recorder.begin(Isolation.READ_COMMITTED);
        }
        session.vacuum(world.table);
    }

    /** Autocommit is spelt out, so that what was seen is recorded while its transaction is open. */
    private String inTransaction(Action action, int version) {
        if (backend.block().state() != State.IDLE) {
            return query(action, version);
        }
        begin(Isolation.READ_COMMITTED);
        try {
            String result = query(action, version);
            session.commit();
            return result;
        } catch (TuplockException e) {
            session.rollback();
            throw e;
        }
    }

    private String query(Action action, int version) {
        StringJoiner rows = new StringJoiner(", ").setEmptyValue("no row");
        long count = session.query(statement(action, version), row -> rows.add(saw(action, row)), action.key());
        boolean mustExist = world.keysAreFixed && action.key() != Action.ALL && action.key() <= world.layout.rows();
        if (count == 0 && mustExist && !action.ifUnchanged() && action.policy() != WaitPolicy.SKIP_LOCKED) {
            recorder.missing(action.key());
        }
        return rows.toString();
    }

    private Statement statement(Action action, int version) {
        if (action.verb() == Verb.UPSERT || action.afterOwnUpdate()) {
            throw new BadInputException("upsert and after-own-update run only as SQL");
        }
        int shift = action.verb() == Verb.REKEY ? world.layout.keyShift() : 0;
        Statement statement = switch (action.verb()) {
            case INSERT -> world.insert(action.key(), version);
            case READ -> world.table.select();
            case DELETE -> world.table.delete();
            case UPDATE, REKEY ->
                world.table.update((old, row, args) -> row.setInt(KEY, old.getInt(KEY) + shift)
                        .setInt(PREVIOUS, old.getInt(VERSION))
                        .setInt(VERSION, version));
            default -> world.table.select().lock(action.mode(), action.policy());
        };
        if (action.verb() == Verb.INSERT) {
            return statement;
        }
        return (world.layout.hasKey() && action.key() != Action.ALL ? statement.byKey() : statement)
                .where((row, args) -> action.wants(row.getInt(KEY), row.getInt(VERSION)));
    }

    private String saw(Action action, Row row) {
        Verb verb = action.verb();
        boolean updates = verb == Verb.UPDATE || verb == Verb.REKEY;
        int id = row.getInt(ID);
        int found = row.getInt(updates ? PREVIOUS : VERSION);
        if (!action.wants(row.getInt(KEY) - (verb == Verb.REKEY ? world.layout.keyShift() : 0), found)) {
            world.execution.fail(
                    Fault.Kind.WRONG_ROW,
                    session.name() + " got row " + id + " at version " + found + ", which fails its WHERE clause");
        }
        if (updates && row.getInt(VERSION) == found) {
            world.execution.fail(
                    Fault.Kind.WRONG_ROW, session.name() + " updated row " + id + " twice in one statement");
        }
        switch (verb) {
            case READ -> recorder.read(id, found);
            case INSERT -> recorder.insert(id, found);
            case UPDATE, REKEY -> recorder.update(id, found, row.getInt(VERSION));
            case DELETE -> recorder.delete(id, found);
            default -> recorder.lock(id, found, action.mode());
        }
        return updates ? "row " + id + " from version " + found : ActionWorld.describe(row);
    }

    @Override
    public void ended(int level, boolean committed) {
        if (level == 0 && committed) {
            recorder.commit();
        } else if (level == 0) {
            recorder.rollback();
        } else if (!committed) {
            recorder.rollbackTo(marks.get(level - 1));
        }
    }
}
