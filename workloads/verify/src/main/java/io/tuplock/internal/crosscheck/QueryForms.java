package io.tuplock.internal.crosscheck;

/**
 * Random statements whose plan decides what they lock, and in which order: ordered scans, joins, MERGE, locking
 * subqueries and set operations. Beside {@code t (id, v)} they use {@code u (k, id, w)}, whose {@code id} names a row of {@code t} or none.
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
        return switch (dice.between(1, 11)) {
            case 1, 2 -> orderedScan();
            case 3, 4 -> join();
            case 5, 6 -> merge();
            case 7, 8 -> lockingSubquery();
            case 9, 10 -> overSetOperation();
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

    private String overSetOperation() {
        String ids = setOperation();
        String source = "(" + ids + ") AS s (id)";
        return dice.oneOf(
                "UPDATE t SET v = v + 1 FROM " + source + " WHERE t.id = s.id" + byValue() + " RETURNING t.id, v;",
                "DELETE FROM t USING " + source + " WHERE t.id = s.id" + byValue() + " RETURNING t.id, v;",
                "UPDATE t SET v = v + 1 WHERE id IN (" + ids + ") RETURNING id, v;",
                "SELECT id, v FROM t WHERE id IN (" + ids + ")" + dice.oneOf("", order()) + lock("") + ";",
                "SELECT t.id, v FROM t JOIN " + source + " ON t.id = s.id" + lock(" OF t") + ";",
                "MERGE INTO t USING " + source + " ON t.id = s.id WHEN MATCHED" + byValue()
                        + " THEN UPDATE SET v = v + 1 RETURNING t.id, v;",
                "UPDATE t SET v = v + 1 WHERE id = (" + ids + " ORDER BY 1 LIMIT 1) RETURNING id, v;",
                ids + dice.oneOf("", " ORDER BY 1", " LIMIT 1") + ";");
    }

    private String setOperation() {
        return branch()
                + dice.oneOf(
                        " UNION ",
                        " UNION ALL ",
                        dice.oneOf(" INTERSECT ", " INTERSECT ALL "),
                        dice.oneOf(" EXCEPT ", " EXCEPT ALL "))
                + branch();
    }

    /** A branch may not have a locking clause, but a subquery of it may. */
    private String branch() {
        return dice.oneOf(
                "SELECT " + key(),
                "SELECT id FROM u",
                "SELECT id FROM u WHERE k = " + key(),
                "SELECT id FROM t WHERE " + dice.oneOf("id = " + key(), "v % 2 = 0"),
                "SELECT id FROM (SELECT id FROM " + dice.oneOf("t WHERE id = ", "u WHERE k = ") + key() + lock("")
                        + ") AS b");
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
