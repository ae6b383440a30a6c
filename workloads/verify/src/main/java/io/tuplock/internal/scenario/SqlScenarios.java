package io.tuplock.internal.scenario;

import io.tuplock.internal.spec.SpecParser;
import java.util.List;

/** The built-in scenarios that reach a variant in ways that only SQL has. In each, s1 holds what the others want. */
final class SqlScenarios {
    private static final String TABLE =
            "CREATE TABLE t (k int PRIMARY KEY, n int); INSERT INTO t VALUES (1, 0), (2, 0);";
    private static final String TRIGGER = TABLE + """
             CREATE FUNCTION pass() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN coalesce(NEW, OLD); END';
            CREATE TRIGGER pass BEFORE UPDATE OR DELETE ON t FOR EACH ROW EXECUTE FUNCTION pass();""";
    private static final String CHILD = TABLE + " CREATE TABLE c (k int REFERENCES t); INSERT INTO c VALUES (2);";
    private static final String UPDATE = "UPDATE t SET n = n + 1 WHERE k = 1;";

    static final List<Scenario> ALL = List.of(
            scenario("trigger-update", TRIGGER, UPDATE, "UPDATE t SET n = n + 10 WHERE k = 1 RETURNING n;"),
            scenario("trigger-recheck", TRIGGER, UPDATE, "DELETE FROM t WHERE n = 0 RETURNING k;"),
            scenario(
                    "merge",
                    TABLE,
                    UPDATE + " DELETE FROM t WHERE k = 2;",
                    "MERGE INTO t USING generate_series(1, 2) AS s (k) ON t.k = s.k"
                            + " WHEN MATCHED AND n = 0 THEN DELETE WHEN MATCHED THEN UPDATE SET n = n + 10"
                            + " WHEN NOT MATCHED THEN INSERT VALUES (s.k, 20);"),
            scenario(
                    "locked-join",
                    TABLE,
                    "UPDATE t SET n = k;",
                    "SELECT * FROM t a JOIN t b ON a.n <= b.n AND a.k <> b.k FOR UPDATE;"),
            scenario("foreign-key", CHILD, UPDATE + " SELECT k FROM t FOR UPDATE;", "UPDATE c SET k = 1;"),
            scenario("table-lock", TABLE, "LOCK t;", "BEGIN; SELECT 1 FROM t;", "BEGIN; SELECT 1 FROM t;"));

    private SqlScenarios() {}

    private static Scenario scenario(String name, String setup, String held, String... others) {
        StringBuilder spec = new StringBuilder("setup { " + setup + " } teardown { DROP TABLE IF EXISTS c, t;"
                + " DROP FUNCTION IF EXISTS pass(); } session s1 setup { BEGIN; " + held + " } step s1a { COMMIT; }");
        for (int i = 0; i < others.length; i++) {
            spec.append(" session s" + (i + 2) + " step s" + (i + 2) + "a { " + others[i] + " }");
        }
        return new Scenario(name, Scenario.Language.SQL, SpecParser.parse(name, spec.toString()));
    }
}
