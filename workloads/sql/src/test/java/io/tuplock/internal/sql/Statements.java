package io.tuplock.internal.sql;

import io.tuplock.internal.testkit.Choices;
import java.util.ArrayList;
import java.util.List;

/** Generates statements that parse and name what exists, so that most reach the executor and the heap. */
final class Statements {
    /** Every table has the columns k and n, so any expression fits any of them. */
    static final List<String> SET_UP = List.of(
            "CREATE TABLE a (k int PRIMARY KEY, n int) WITH (fillfactor = 10)",
            "CREATE TABLE b (k int REFERENCES a ON DELETE CASCADE ON UPDATE CASCADE, n int)",
            "CREATE TABLE p (k int PRIMARY KEY, n int) PARTITION BY RANGE (k)",
            "CREATE TABLE p1 PARTITION OF p FOR VALUES FROM (MINVALUE) TO (3)",
            "CREATE TABLE p2 PARTITION OF p DEFAULT",
            "INSERT INTO a SELECT g, nullif(g % 3, 0) FROM generate_series(1, 6) g",
            "INSERT INTO b SELECT * FROM a",
            "INSERT INTO p SELECT * FROM a",
            "CREATE TABLE g (k int UNIQUE, n int)",
            "CREATE INDEX ON g (n DESC, k)",
            "INSERT INTO g SELECT * FROM a",
            "CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN"
                    + " IF new.k = 5 THEN RETURN NULL; END IF;"
                    + " BEGIN UPDATE a SET n = 6 / new.n WHERE k = new.k; EXCEPTION WHEN division_by_zero THEN new.n := 1; END;"
                    + " RETURN new; END $$",
            "CREATE TRIGGER f BEFORE INSERT OR UPDATE ON g FOR EACH ROW EXECUTE FUNCTION f()");

    /** What can be rolled back: a change, a query, and a setting that may give the query another plan. */
    record Case(String change, String query, String planSetting) {}

    private static final int MOST = 12;

    private final Choices choose;
    private final List<String> aliases = new ArrayList<>();

    private Statements(Choices choose) {
        this.choose = choose;
    }

    static Case rolledBack(byte[] bytes) {
        Statements generator = new Statements(new Choices(bytes));
        String setting =
                generator.choose.of("hashjoin", "seqscan", "indexscan", "hashjoin", "mergejoin", "nestloop", "hashagg");
        String change = generator.change();
        generator.aliases.clear();
        return new Case(change, generator.select(1 + generator.choose.below(2)), "enable_" + setting);
    }

    static List<String> session(byte[] bytes) {
        Statements generator = new Statements(new Choices(bytes));
        List<String> statements = new ArrayList<>();
        for (int i = 0; i < MOST && generator.choose.hasMore(); i++) {
            generator.aliases.clear();
            statements.add(generator.statement());
        }
        return statements;
    }

    private String statement() {
        return switch (choose.below(10)) {
            case 0, 1, 2 -> select(2);
            case 3, 4, 5, 6 -> change() + choose.of("", " RETURNING old.n, new.k", " RETURNING *");
            case 7 -> "WITH w AS (" + change() + " RETURNING 1) SELECT count(*) FROM w";
            case 8 ->
                choose.of(
                        "BEGIN; SAVEPOINT s",
                        "ROLLBACK",
                        "COMMIT",
                        "ROLLBACK TO s",
                        "BEGIN ISOLATION LEVEL REPEATABLE READ",
                        "SET enable_seqscan = off",
                        "SET enable_hashjoin = off");
            default ->
                choose.of(
                                "VACUUM %s",
                                "ANALYZE %s",
                                "CREATE INDEX ON %s (n DESC, k)",
                                "CREATE INDEX ON %s ((k + n)) WHERE n > 1",
                                "VACUUM FULL %s",
                                "TRUNCATE %s CASCADE")
                        .formatted(table());
        };
    }

    private String change() {
        String target = table();
        return switch (choose.below(5)) {
            case 0 -> "UPDATE " + named(target) + " SET " + column() + " = " + number(2) + " WHERE " + condition(2);
            case 1 -> "DELETE FROM " + named(target) + " USING " + named(table()) + " WHERE " + condition(2);
            case 2 ->
                "INSERT INTO " + target + " " + select(1)
                        + choose.of("", " ON CONFLICT DO NOTHING", " ON CONFLICT (k) DO UPDATE SET n = excluded.n");
            case 3 -> {
                String changed = named(target);
                String source = named(table());
                yield "UPDATE " + changed + " SET n = " + number(1) + " FROM " + source + " WHERE " + condition(1);
            }
            default ->
                "MERGE INTO " + named(target) + " USING " + named(table()) + " ON x0.k = x1." + column()
                        + " WHEN MATCHED AND " + condition(1) + " THEN "
                        + choose.of("DELETE", "UPDATE SET k = x0.k + 10", "DO NOTHING")
                        + choose.of(
                                "",
                                " WHEN NOT MATCHED THEN INSERT VALUES (x1.k + 20, 0)",
                                " WHEN NOT MATCHED BY SOURCE THEN DELETE");
        };
    }

    /** It has the columns k and n, and may read the rows of the queries around it. */
    private String select(int depth) {
        int outer = aliases.size();
        String from = source(depth);
        if (depth > 0 && choose.oneIn(2)) {
            from += choose.of(" JOIN ", " LEFT JOIN ", " RIGHT JOIN ") + named(table()) + " ON ";
            // Only an equality between the two sides leaves the planner a choice of methods.
            from += choose.oneIn(3)
                    ? condition(depth - 1)
                    : "x" + outer + "." + column() + " = x" + (outer + 1) + "." + column();
        }
        String rest = " FROM " + from + " WHERE " + condition(depth);
        String query = switch (choose.below(5)) {
            case 0, 1 ->
                "SELECT " + number(depth) + " AS k, " + number(0) + " AS n" + rest
                        + choose.of(
                                "",
                                " ORDER BY 1 DESC LIMIT 2",
                                " FOR UPDATE",
                                " ORDER BY 2, 1 LIMIT 3 FOR SHARE SKIP LOCKED");
            case 2 -> "SELECT DISTINCT " + number(0) + " AS k, " + number(0) + " AS n" + rest;
            case 3 ->
                "SELECT x" + outer + ".n AS k, " + choose.of("min", "max") + "(x" + outer + ".k) AS n" + rest
                        + " GROUP BY 1";
            default ->
                "SELECT " + number(0) + " AS k, 1 AS n" + rest + choose.of(" UNION ", " EXCEPT ALL ", " INTERSECT ")
                        + "TABLE " + table();
        };
        aliases.subList(outer, aliases.size()).clear();
        return query;
    }

    private String source(int depth) {
        return named(depth > 0 && choose.oneIn(4) ? "(" + select(depth - 1) + ")" : table());
    }

    private String condition(int depth) {
        return switch (choose.below(depth == 0 ? 4 : 8)) {
            case 0, 1 -> field() + choose.of(" = ", " < ", " >= ", " <> ") + number(0);
            case 2 -> field() + choose.of(" IS NOT NULL", " BETWEEN 2 AND 4", " IN (1, 5, NULL)", " IS NULL");
            case 3 -> "true";
            case 4, 5 ->
                "(" + condition(depth - 1) + choose.of(" AND ", " OR ", " AND NOT ") + condition(depth - 1) + ")";
            case 6 -> choose.of("", "NOT ") + "EXISTS (" + select(depth - 1) + ")";
            default ->
                field() + choose.of(" IN", " NOT IN", " > ALL") + " (SELECT k FROM (" + select(depth - 1) + ") s)";
        };
    }

    private String number(int depth) {
        return switch (choose.below(depth == 0 ? 3 : 6)) {
            case 0, 1 -> field();
            case 2 -> choose.of("1", "2", "0", "5", "NULL::int", "2147483647");
            case 3 -> "(" + number(depth - 1) + choose.of(" + ", " - ", " * ", " % ") + number(depth - 1) + ")";
            case 4 -> "CASE WHEN " + condition(depth - 1) + " THEN " + number(depth - 1) + " END";
            default -> "(SELECT max(n) FROM (" + select(depth - 1) + ") s)";
        };
    }

    private String named(String source) {
        aliases.add("x" + aliases.size());
        return source + " " + aliases.get(aliases.size() - 1);
    }

    private String field() {
        return aliases.get(choose.below(aliases.size())) + "." + column();
    }

    private String column() {
        return choose.of("k", "n");
    }

    private String table() {
        return choose.of("a", "b", "p", "g");
    }
}
