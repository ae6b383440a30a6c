package io.tuplock.internal.server;

import io.tuplock.internal.testkit.Choices;
import java.util.ArrayList;
import java.util.List;

/** Generates dialogues about transaction modes, portals and COPY. */
final class Dialogues {
    private static final int REQUESTS = 24;

    private final Choices choose;

    private Dialogues(Choices choose) {
        this.choose = choose;
    }

    static Dialogue from(byte[] bytes) {
        return new Dialogues(new Choices(bytes)).dialogue();
    }

    private Dialogue dialogue() {
        int topic = choose.below(3);
        List<String> requests = new ArrayList<>();
        if (topic == 1) {
            requests.add("P s " + query() + " | P _ " + query() + " | S");
            requests.add("Q BEGIN" + choose.of("", " ISOLATION LEVEL REPEATABLE READ"));
        }
        while (requests.size() < REQUESTS && choose.hasMore()) {
            requests.add(topic == 0 ? modes() : topic == 1 ? portals() : copy());
        }
        requests.add("Q ROLLBACK");
        requests.add("Q SELECT * FROM t ORDER BY k");
        return new Dialogue(requests);
    }

    private String modes() {
        return choose.oneIn(5)
                ? choose.some(
                                3,
                                " | ",
                                () -> "P _ " + aboutModes() + choose.of(" | B _ _ | E _ 0", " | B _ _ | E _ 0", ""))
                        + " | S"
                : "Q " + choose.some(choose.oneIn(3) ? 3 : 1, "; ", this::aboutModes);
    }

    private String aboutModes() {
        String scope = choose.of("", "default_");
        return switch (choose.below(16)) {
            case 0, 1 -> "BEGIN " + choose.some(2, ", ", this::mode);
            case 2, 3 ->
                choose.of("SET", "SET LOCAL", "SET", "SET SESSION CHARACTERISTICS AS") + " TRANSACTION " + mode();
            case 4 ->
                choose.of("SET ", "SET LOCAL ")
                        + scope
                        + choose.of(
                                "transaction_read_only = on",
                                "transaction_read_only = off",
                                "transaction_deferrable = on",
                                "transaction_isolation = 'repeatable read'",
                                "transaction_isolation TO DEFAULT");
            case 5 -> "RESET " + choose.of("ALL", scope + "transaction_isolation", scope + "transaction_read_only");
            case 6, 7, 8 -> "SHOW transaction_" + choose.of("isolation", "read_only", "deferrable");
            case 9 ->
                choose.of(
                        "SELECT 1",
                        "UPDATE t SET n = n + 1",
                        "LOCK t",
                        "SELECT nosuch",
                        "SELEC",
                        "DEALLOCATE ALL",
                        "SELECT set_config('application_name', 'a', true)",
                        "SELECT set_config('application_name', 'b', false)",
                        "SELECT set_config('transaction_read_only', 'on', true)",
                        "SET CONSTRAINTS ALL DEFERRED",
                        "DISCARD ALL",
                        "ANALYZE t",
                        "TRUNCATE c",
                        "SELECT * FROM t ORDER BY k FOR SHARE");
            default -> control();
        };
    }

    private String mode() {
        return choose.of(
                "READ ONLY",
                "READ WRITE",
                "ISOLATION LEVEL REPEATABLE READ",
                "ISOLATION LEVEL READ COMMITTED",
                "ISOLATION LEVEL READ UNCOMMITTED",
                "READ ONLY",
                "DEFERRABLE",
                "NOT DEFERRABLE");
    }

    private String control() {
        return choose.of(
                "SAVEPOINT s",
                "ROLLBACK TO s",
                "RELEASE s",
                "BEGIN",
                "COMMIT AND CHAIN",
                "ROLLBACK AND CHAIN",
                "SAVEPOINT s",
                "ROLLBACK TO s",
                "COMMIT",
                "ROLLBACK");
    }

    /** A savepoint keeps the transaction, and so its portals, through the errors that most sequences meet. */
    private String portals() {
        return switch (choose.below(8)) {
            case 0 -> "Q " + control();
            case 1 ->
                "Q "
                        + choose.of(
                                "SAVEPOINT s",
                                query(),
                                "ROLLBACK TO s; DROP TABLE t",
                                "TRUNCATE t",
                                "ROLLBACK; BEGIN",
                                "CREATE INDEX ON t (n)");
            case 2 -> "Q ROLLBACK TO s";
            default -> choose.some(3, " | ", this::message) + " | S";
        };
    }

    /**
     * The unnamed portal is executed only straight after its Bind. A simple ROLLBACK TO that fails leaves PostgreSQL an
     * unnamed portal whose statement lay in that message's memory. Once a Parse has reused the memory, Execute crashes
     * the backend of 18.6: {@code Q BEGIN}, {@code Q ROLLBACK TO s}, {@code P x SELECT * FROM t ORDER BY k | S}, {@code E _ 0}.
     */
    private String message() {
        String portal = choose.of("p", "p", "q");
        return switch (choose.below(12)) {
            case 0, 1, 2 -> "E " + portal + " " + choose.of("1", "0", "1", "2");
            case 3, 4 -> "C P " + portal + " | B " + portal + " s" + choose.of("", " | E " + portal + " 1");
            case 5, 6 -> "P _ " + query() + " | B " + portal + " _";
            case 7 -> "P _ " + choose.of("SAVEPOINT s", control(), "") + " | B _ _ | E _ 0";
            case 8 -> "D " + choose.of("P " + portal, "S s", "S _");
            case 9 ->
                "P _ SELECT k FROM t WHERE k >= $1 ORDER BY k | B " + portal + " _" + choose.of(" 2", " 1", " x", "");
            case 10 -> choose.of("C S s | ", "") + "P s " + query();
            default -> "B " + portal + " " + choose.of("s", "_");
        };
    }

    /** No change returns rows: one that is suspended stays hidden from the rest of its pipeline only in PostgreSQL. */
    private String query() {
        return choose.of(
                "SELECT * FROM t ORDER BY k",
                "SELECT count(*), sum(n) FROM t",
                "UPDATE t SET n = n + 1",
                "SELECT * FROM t ORDER BY k FOR UPDATE",
                "DELETE FROM t WHERE k = 2",
                "INSERT INTO t VALUES (4)",
                "SELECT 6 / (2 - g) FROM generate_series(1, 3) g",
                "SELECT g, (SELECT sum(n) FROM t WHERE k <= g) FROM generate_series(1, 3) g",
                "SELECT pg_try_advisory_xact_lock(g) FROM generate_series(1, 3) g",
                "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()",
                "SHOW transaction_isolation");
    }

    private String copy() {
        boolean csv = choose.oneIn(2);
        String options = "(FORMAT " + (csv ? "csv" : "text")
                + (choose.oneIn(2) ? ", " + choose.some(2, ", ", this::copyOption) : "") + ")";
        if (choose.oneIn(4)) {
            return "Q COPY c TO STDOUT " + options;
        }
        boolean both = choose.oneIn(2);
        String ending = choose.of("\\n", "\\r\\n", "\\n", "\\r");
        String data = choose.some(
                3, ending, () -> field() + (!both ? "" : (csv ? "," : "\\t") + choose.of("1", "2", "b", "", "D")));
        return "Q TRUNCATE c; COPY c " + (both ? "" : "(a) ") + "FROM STDIN " + options
                + choose.of("", "", " WHERE b > 1", " WHERE a <> 'a'") + "; SELECT * FROM c | d " + data
                + choose.of(ending, "") + " | c";
    }

    private String copyOption() {
        return choose.of(
                "HEADER",
                "HEADER false",
                "HEADER match",
                "NULL 'a'",
                "NULL '\"'",
                "DEFAULT 'D'",
                "DEFAULT ''",
                "QUOTE 'a'",
                "ESCAPE '\\'",
                "DELIMITER ','",
                "DELIMITER 'a'",
                "FREEZE 'x'",
                "FORCE_NULL (a)",
                "FORCE_NOT_NULL *",
                "FORCE_QUOTE (a)",
                "ON_ERROR ignore",
                "ON_ERROR ignore, REJECT_LIMIT 1",
                "ON_ERROR ignore, LOG_VERBOSITY verbose",
                "ENCODING 'utf8'",
                "REJECT_LIMIT 1",
                "NULL",
                "NOSUCH");
    }

    private String field() {
        return choose.some(
                choose.oneIn(2) ? 3 : 1,
                "",
                () -> choose.of(
                        "a",
                        "b",
                        "D",
                        "",
                        "\\\\.",
                        "\\\\",
                        "\\\\N",
                        "\"",
                        "\"a\"",
                        "\"\"",
                        ",",
                        "\\n",
                        "\\r",
                        "\\\\x41",
                        "\\\\101",
                        "\\\\t",
                        ".",
                        "a",
                        "\\303\\251"));
    }
}
