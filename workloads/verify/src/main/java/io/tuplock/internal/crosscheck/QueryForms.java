package io.tuplock.internal.crosscheck;

/**
 * Random statements whose plan decides what they lock, and in which order: ordered scans, joins, MERGE and locking
 * subqueries. Beside {@code t (id, v)} they use {@code u (k, id, w)}, whose {@code id} names a row of {@code t} or none.
 */
final class QueryForms {
    /** Neither its keys nor the rows that it names are in heap order. */
    static final String SETUP = "CREATE TABLE u (k int PRIMARY KEY, id int, w int);"
            + " INSERT INTO u VALUES (2, 1, 5), (3, 4, 6), (1, 2, 7);";

    private final Dice dice;

    QueryForms(Dice dice) {
        this.dice = dice;
    }

    String next() {
        return switch (dice.between(1, 9)) {
            case 1, 2 -> orderedScan();
            case 3, 4 -> join();
            case 5, 6 -> merge();
            case 7, 8 -> lockingSubquery();
            default ->
                dice.oneOf("UPDATE u SET w = w + 1", "UPDATE u SET id = id + 10", "DELETE FROM u") + " WHERE k = "
                        + key() + " RETURNING *;";
        };
    }

    private String orderedScan() {
        String where = dice.oneOf("", " WHERE id >= " + key(), " WHERE id IN (3, 1, 2)", " WHERE id BETWEEN 1 AND 2");
        return "SELECT id, v FROM t" + where + order() + dice.oneOf("", " LIMIT 1", " LIMIT 2") + lock("") + ";";
    }

    private String join() {
        String one = dice.oneOf("u.k = " + key(), "u.k = " + key(), "t.id = " + key());
        String columns = "SELECT t.id, t.v, u.k, u.w FROM ";
        return dice.oneOf(
                columns + "t JOIN u ON u.id = t.id WHERE " + one + lock(dice.oneOf("", " OF t", " OF u")) + ";",
                columns + "t JOIN u ON u.id = t.id ORDER BY u.k, t.v" + lock(dice.oneOf("", " OF t")) + ";",
                columns + "u LEFT JOIN t ON u.id = t.id WHERE u.k = " + key() + lock(" OF u") + ";",
                "UPDATE t SET v = v + w FROM u WHERE u.id = t.id AND " + one + byValue() + " RETURNING t.id, v, w;",
                "UPDATE u SET w = v FROM t WHERE u.id = t.id AND u.k = " + key() + " RETURNING k, w;",
                "DELETE FROM t USING u WHERE u.id = t.id AND " + one + byValue() + " RETURNING t.id, v, w;");
    }

    private String merge() {
        String source = dice.oneOf(
                "(VALUES (" + dice.between(1, 4) + ", 3)) AS s (id, w)",
                "(SELECT id, w FROM u WHERE k = " + key() + ") AS s");
        return "MERGE INTO t USING " + source + " ON t.id = s.id"
                + dice.oneOf(
                        "",
                        " WHEN MATCHED AND v % 2 = 1 THEN DELETE",
                        " WHEN MATCHED AND v % 10 = 0 THEN UPDATE SET v = v + 1")
                + " WHEN MATCHED" + byValue()
                + dice.oneOf(
                        " THEN UPDATE SET v = v + w", " THEN UPDATE SET v = v + w", " THEN DELETE", " THEN DO NOTHING")
                + dice.oneOf("", " WHEN NOT MATCHED THEN INSERT (id, v) VALUES (s.id, s.w)")
                + " RETURNING merge_action(), t.id, t.v;";
    }

    private String lockingSubquery() {
        String first = "SELECT id FROM t" + order() + " LIMIT 1" + lock("");
        return dice.oneOf(
                "UPDATE t SET v = v + 1 WHERE id = (" + first + ") RETURNING id, v;",
                "WITH pick AS (" + first + ") UPDATE t SET v = v + 1 FROM pick WHERE t.id = pick.id RETURNING t.id, v;",
                "WITH pick AS (" + first + ") DELETE FROM t USING pick WHERE t.id = pick.id RETURNING t.id, v;",
                "SELECT * FROM (SELECT id, v FROM t" + lock("") + ") AS s WHERE id = " + key() + ";",
                "SELECT k, (SELECT sum(v) FROM (SELECT v FROM t WHERE t.id = u.id" + lock("")
                        + ") AS s) FROM u ORDER BY k;",
                "SELECT k FROM u WHERE k = " + key() + " AND EXISTS (SELECT FROM t WHERE t.id = u.id" + lock("")
                        + ");");
    }

    private String order() {
        return dice.oneOf(" ORDER BY id", " ORDER BY id DESC");
    }

    private String byValue() {
        return dice.oneOf("", "", " AND v % 2 = 0");
    }

    private String lock(String of) {
        return dice.oneOf(" FOR KEY SHARE", " FOR SHARE", " FOR NO KEY UPDATE", " FOR UPDATE", " FOR UPDATE")
                + of
                + dice.oneOf("", "", "", " NOWAIT", " SKIP LOCKED");
    }

    private int key() {
        return dice.between(1, dice.between(2, 3));
    }
}
