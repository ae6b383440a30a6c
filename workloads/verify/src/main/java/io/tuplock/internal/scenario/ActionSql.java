package io.tuplock.internal.scenario;

import io.tuplock.internal.spec.Spec;
import io.tuplock.model.WaitPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** Says a built-in scenario in SQL, for people to read and for PostgreSQL to run. */
final class ActionSql {
    /** Sessions connect in order, after the one that runs the setup. */
    private static final int FIRST_PID = 2;

    private final List<String> names;
    private final int session;
    private final Layout layout;
    private int actions;

    private ActionSql(List<String> names, int session, Layout layout) {
        this.names = names;
        this.session = session;
        this.layout = layout;
    }

    static Spec translate(Spec spec) {
        Layout layout = Layout.of(spec);
        List<String> names = spec.sessions().stream().map(Spec.Session::name).toList();
        List<Spec.Session> sessions = new ArrayList<>();
        for (Spec.Session session : spec.sessions()) {
            ActionSql sql = new ActionSql(names, sessions.size(), layout);
            Optional<String> setup = session.setup().map(sql::block);
            List<Spec.Step> steps = new ArrayList<>();
            session.steps()
                    .forEach(step -> steps.add(new Spec.Step(step.name(), step.session(), sql.block(step.sql()))));
            sessions.add(new Spec.Session(session.name(), setup, steps, Optional.of("ROLLBACK;")));
        }
        return new Spec(List.of(table(layout)), Optional.of("DROP TABLE t;"), sessions, List.of());
    }

    private static String table(Layout layout) {
        String create = "CREATE TABLE t (k int" + (layout.hasKey() ? " PRIMARY KEY" : "")
                + ", id int, ver int, prev int, pad text)";
        if (layout.kind() == Layout.Kind.PARTITIONED) {
            create += " PARTITION BY RANGE (k); CREATE TABLE t1 PARTITION OF t FOR VALUES FROM (1) TO (2)"
                    + "; CREATE TABLE t2 PARTITION OF t FOR VALUES FROM (2) TO (1000000000)";
        }
        return create + "; INSERT INTO t SELECT n, n, 0, 0, " + pad(layout) + " FROM generate_series(1, "
                + layout.rows() + ") AS n;";
    }

    private String block(String text) {
        StringJoiner statements = new StringJoiner("; ", "", ";");
        Action.parse(text).forEach(action -> statements.add(statement(action, Action.version(session, actions++))));
        return statements.toString();
    }

    private String statement(Action action, int version) {
        String returning = where(action) + " RETURNING id, ver";
        String with = action.afterOwnUpdate()
                ? "WITH own AS (UPDATE t SET prev = ver"
                        + (action.key() == Action.ALL ? "" : " WHERE k = " + action.key()) + " RETURNING k) "
                : "";
        return with
                + switch (action.verb()) {
                    case BEGIN, COMMIT, ROLLBACK -> action.verb().name();
                    case BEGIN_REPEATABLE_READ -> "BEGIN ISOLATION LEVEL REPEATABLE READ";
                    case SAVEPOINT, ROLLBACK_TO, RELEASE -> spaced(action.verb()) + " s";
                    case VACUUM -> "VACUUM t";
                    case LOCK_TIMEOUT -> "SET lock_timeout = '10ms'";
                    case STATEMENT_TIMEOUT -> "SET statement_timeout = '5s'";
                    case CANCEL ->
                        names.contains("s" + action.key())
                                ? "SELECT pg_cancel_backend(" + (FIRST_PID + names.indexOf("s" + action.key())) + ")"
                                : "SELECT false";
                    case UPSERT ->
                        insert(action.key(), version, layout) + " ON CONFLICT (k) DO UPDATE SET prev = t.ver, ver = "
                                + version + (action.ifUnchanged() ? " WHERE t.ver = 0" : "");
                    case READ -> "SELECT id, ver FROM t" + where(action);
                    case INSERT -> insert(action.key(), version, layout);
                    case UPDATE -> "UPDATE t SET prev = ver, ver = " + version + returning + ", prev";
                    case REKEY ->
                        "UPDATE t SET k = k + " + layout.keyShift() + ", prev = ver, ver = " + version + returning
                                + ", prev";
                    case DELETE -> "DELETE FROM t" + returning;
                    case FOR_KEY_SHARE, FOR_SHARE, FOR_NO_KEY_UPDATE, FOR_UPDATE ->
                        "SELECT id, ver FROM t" + where(action) + " " + spaced(action.verb())
                                + (action.policy() == WaitPolicy.WAIT ? "" : " " + spaced(action.policy()));
                };
    }

    private static String insert(int key, int version, Layout layout) {
        return "INSERT INTO t VALUES (" + key + ", " + key + ", " + version + ", 0, " + pad(layout) + ")";
    }

    private static String pad(Layout layout) {
        return layout.pad().isEmpty() ? "''" : "repeat('x', " + layout.pad().length() + ")";
    }

    private static String where(Action action) {
        StringJoiner conditions = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
        if (action.key() != Action.ALL) {
            conditions.add("k = " + action.key());
        }
        if (action.ifUnchanged()) {
            conditions.add("ver = 0");
        }
        if (action.afterOwnUpdate()) {
            conditions.add("(SELECT count(*) FROM own) >= 0");
        }
        return conditions.toString();
    }

    private static String spaced(Enum<?> constant) {
        return constant.name().replace('_', ' ');
    }
}
