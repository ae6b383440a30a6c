package io.tuplock.internal.scenario;

import io.tuplock.internal.spec.Spec;
import io.tuplock.model.WaitPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** Says a built-in scenario in SQL, for people to read and for PostgreSQL to run. */
final class ActionSql {
    private final int session;
    private final Layout layout;
    private int actions;

    private ActionSql(int session, Layout layout) {
        this.session = session;
        this.layout = layout;
    }

    static Spec translate(Spec spec) {
        Layout layout = Layout.of(spec);
        List<Spec.Session> sessions = new ArrayList<>();
        for (Spec.Session session : spec.sessions()) {
            ActionSql sql = new ActionSql(sessions.size(), layout);
            Optional<String> setup = session.setup().map(sql::block);
            List<Spec.Step> steps = new ArrayList<>();
            session.steps()
                    .forEach(step -> steps.add(new Spec.Step(step.name(), step.session(), sql.block(step.sql()))));
            sessions.add(new Spec.Session(session.name(), setup, steps, Optional.of("ROLLBACK;")));
        }
        String setup = "CREATE TABLE t (k int" + (layout.hasKey ? " PRIMARY KEY" : "")
                + ", id int, ver int, prev int, pad text); " + insert(1, 0, layout) + "; " + insert(2, 0, layout) + ";";
        return new Spec(List.of(setup), Optional.of("DROP TABLE t;"), sessions, List.of());
    }

    private String block(String text) {
        StringJoiner statements = new StringJoiner("; ", "", ";");
        Action.parse(text).forEach(action -> statements.add(statement(action, Action.version(session, actions++))));
        return statements.toString();
    }

    private String statement(Action action, int version) {
        String returning = where(action) + " RETURNING id, ver";
        return switch (action.verb()) {
            case BEGIN, COMMIT, ROLLBACK -> action.verb().name();
            case BEGIN_REPEATABLE_READ -> "BEGIN ISOLATION LEVEL REPEATABLE READ";
            case SAVEPOINT, ROLLBACK_TO, RELEASE -> spaced(action.verb()) + " s";
            case VACUUM -> "VACUUM t";
            case READ -> "SELECT id, ver FROM t" + where(action);
            case INSERT -> insert(action.key(), version, layout);
            case UPDATE -> "UPDATE t SET prev = ver, ver = " + version + returning + ", prev";
            case REKEY ->
                "UPDATE t SET k = k + " + Action.KEY_SHIFT + ", prev = ver, ver = " + version + returning + ", prev";
            case DELETE -> "DELETE FROM t" + returning;
            case FOR_KEY_SHARE, FOR_SHARE, FOR_NO_KEY_UPDATE, FOR_UPDATE ->
                "SELECT id, ver FROM t" + where(action) + " " + spaced(action.verb())
                        + (action.policy() == WaitPolicy.WAIT ? "" : " " + spaced(action.policy()));
        };
    }

    private static String insert(int key, int version, Layout layout) {
        String pad = layout.pad.isEmpty() ? "''" : "repeat('x', " + layout.pad.length() + ")";
        return "INSERT INTO t VALUES (" + key + ", " + key + ", " + version + ", 0, " + pad + ")";
    }

    private static String where(Action action) {
        StringJoiner conditions = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
        if (action.key() != Action.ALL) {
            conditions.add("k = " + action.key());
        }
        if (action.ifUnchanged()) {
            conditions.add("ver = 0");
        }
        return conditions.toString();
    }

    private static String spaced(Enum<?> constant) {
        return constant.name().replace('_', ' ');
    }
}
