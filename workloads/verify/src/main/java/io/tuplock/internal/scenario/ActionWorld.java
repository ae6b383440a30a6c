package io.tuplock.internal.scenario;

import io.tuplock.Column;
import io.tuplock.Database;
import io.tuplock.Session;
import io.tuplock.Statement;
import io.tuplock.Table;
import io.tuplock.internal.access.Internals;
import io.tuplock.internal.explore.ExploreProc;
import io.tuplock.internal.history.History;
import io.tuplock.internal.history.Recorder;
import io.tuplock.internal.judge.Fault;
import io.tuplock.internal.spec.Spec;
import io.tuplock.model.Isolation;
import io.tuplock.model.Row;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;

/** The table of the built-in scenarios, and the history of what their clients saw. */
final class ActionWorld implements World {
    static final int KEY = 0;
    static final int ID = 1;
    static final int VERSION = 2;
    static final int PREVIOUS = 3;

    /** A version that no action writes. */
    private static final int LAST_LOOK = 9999;

    final Execution execution;
    final Layout layout;
    final Table table;

    /** Whether each row keeps its key, so that only a delete can explain not finding it. */
    final boolean keysAreFixed;

    private final Database database;
    private final Session control;
    private final History history = new History();
    private final Map<String, Session> sessions = new HashMap<>();

    ActionWorld(Execution execution, Spec spec) {
        this.execution = execution;
        layout = Layout.of(spec);
        keysAreFixed = spec.sessions().stream()
                .noneMatch(session ->
                        session.setup().filter(ActionWorld::movesKeys).isPresent()
                                || session.steps().stream().anyMatch(step -> movesKeys(step.sql())));
        database = Internals.database(execution.engine());
        table = database.createLoggedTable(
                "t",
                layout.hasKey() ? Column.int4("k").primaryKey() : Column.int4("k"),
                Column.int4("id"),
                Column.int4("ver"),
                Column.int4("prev"),
                Column.text("pad"));
        control = database.openSession("final");
        control.begin();
        for (int key = 1; key <= layout.rows(); key++) {
            control.execute(insert(key, 0));
        }
        control.commit();
        control.execute(table.select()); // Sets the hint bits, as on any table that has been read.
    }

    Statement insert(int key, int version) {
        return table.insert((row, args) -> row.setInt(KEY, key)
                .setInt(ID, key)
                .setInt(VERSION, version)
                .setInt(PREVIOUS, 0)
                .setString(PREVIOUS + 1, layout.pad()));
    }

    @Override
    public Client connect(ExploreProc proc) {
        Session session = Internals.openSession(database, proc);
        sessions.put(proc.name(), session);
        return new ActionClient(this, sessions.size() - 1, session, history.client(proc.name()));
    }

    /** Shrinking may have dropped the session. */
    void cancel(String name) {
        Optional.ofNullable(sessions.get(name)).ifPresent(Session::cancel);
    }

    /** The last look counts as a write, so that the history is illegal unless it saw each row's last version. */
    @Override
    public String finish() {
        Map<Integer, String> rows = new TreeMap<>();
        Recorder last = history.client("final");
        last.begin(Isolation.READ_COMMITTED);
        control.query(table.select(), row -> {
            if (rows.put(row.getInt(ID), describe(row)) != null) {
                execution.fail(Fault.Kind.HEAP, "row " + row.getInt(ID) + " has two live versions");
            } else {
                last.update(row.getInt(ID), row.getInt(VERSION), LAST_LOOK);
            }
        });
        for (int id = 1; id <= layout.rows(); id++) {
            if (!rows.containsKey(id)) {
                last.missing(id);
            }
        }
        last.commit();
        history.check().forEach(anomaly -> execution.fail(Fault.Kind.HISTORY, anomaly.toString()));
        StringJoiner text = new StringJoiner(", ").setEmptyValue("no row");
        rows.values().forEach(text::add);
        return text.toString();
    }

    static String describe(Row row) {
        return "row " + row.getInt(ID) + " at version " + row.getInt(VERSION);
    }

    private static boolean movesKeys(String block) {
        return Action.parse(block).stream().anyMatch(action -> action.verb() == Action.Verb.REKEY);
    }
}
