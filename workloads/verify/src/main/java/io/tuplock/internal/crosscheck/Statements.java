package io.tuplock.internal.crosscheck;

import io.tuplock.model.LockMode;
import java.util.List;

/**
 * Random statements on a tiny table. None depends on its plan: a condition or an order that could use an index either
 * names one key or is written so that it cannot, and rows are therefore met in heap order.
 */
final class Statements {
    private final Dice dice;
    private final Shape shape;
    private final int rows;
    /** Each schedule has its own mix, so that some are all lockers and some all writers. */
    private final int lockPercent;

    private final int removePercent;

    Statements(Dice dice, Shape shape) {
        this.dice = dice;
        this.shape = shape;
        this.rows = dice.between(2, 3);
        this.lockPercent = dice.oneOf(List.of(10, 35, 60));
        this.removePercent = dice.oneOf(List.of(5, 15, 35));
    }

    String load() {
        return "INSERT INTO t (id, v) VALUES (1, 10), (2, 20)" + (rows == 3 ? ", (3, 30);" : ";");
    }

    String next() {
        if (shape == Shape.FOREIGN_KEY && dice.percent(25)) {
            return child();
        } else if (dice.percent(lockPercent)) {
            return lock();
        } else if (dice.percent(12)) {
            return "SELECT id, v FROM t" + where() + ";";
        } else if (dice.percent(removePercent)) {
            return dice.percent(50) ? "DELETE FROM t" + where() + returning() : changeKey();
        }
        return dice.percent(15) ? insert() : update();
    }

    String lockTable() {
        return "LOCK TABLE t IN "
                + dice.oneOf(List.of(LockMode.values())).name().replace('_', ' ') + " MODE;";
    }

    private String update() {
        String set = dice.oneOf("v = v + 1", "v = v + 1", "v = v + 10", "v = v - 5", "v = v", "id = id, v = v + 2");
        if (dice.percent(8)) {
            return "UPDATE t SET " + set + " WHERE id = (SELECT id FROM t ORDER BY v + id, -id LIMIT 1 FOR UPDATE"
                    + dice.oneOf("", " SKIP LOCKED") + ")" + returning();
        }
        return "UPDATE t SET " + set + where() + returning();
    }

    /** The last form changes the key only for some values, so a recheck can change the lock mode. */
    private String changeKey() {
        String key = dice.oneOf("id + 1", "id + 10", Integer.toString(id()), "id + v % 2");
        return "UPDATE t SET id = " + key + where() + returning();
    }

    private String insert() {
        String conflict = shape == Shape.NO_KEY
                ? ""
                : dice.oneOf(
                        "",
                        " ON CONFLICT DO NOTHING",
                        " ON CONFLICT (id) DO UPDATE SET v = t.v + 1",
                        " ON CONFLICT (id) DO UPDATE SET v = EXCLUDED.v WHERE t.v % 2 = 0");
        String row = "(" + dice.between(1, rows + 1) + ", " + dice.between(10, 35) + ")";
        return "INSERT INTO t (id, v) VALUES " + row + conflict + returning();
    }

    private String lock() {
        String order = dice.oneOf("", "", "", " ORDER BY -id, v", " ORDER BY v + id, -id LIMIT 1");
        return "SELECT id, v FROM t" + where() + order
                + dice.oneOf(" FOR KEY SHARE", " FOR SHARE", " FOR NO KEY UPDATE", " FOR UPDATE")
                + dice.oneOf(";", ";", ";", ";", " NOWAIT;", " SKIP LOCKED;");
    }

    private String child() {
        return dice.oneOf(
                "INSERT INTO c VALUES (" + dice.between(1, 2) + ", " + id() + ");",
                "INSERT INTO c VALUES (" + dice.between(1, 2) + ", " + id() + ");",
                "UPDATE c SET id = " + id() + " WHERE n = 1 RETURNING *;",
                "UPDATE c SET n = 3 - n RETURNING *;",
                "DELETE FROM c WHERE id = " + id() + " RETURNING *;");
    }

    private String where() {
        String byValue = dice.oneOf("v % 2 = 0", "v % 10 = 0", "v / 10 <= " + dice.between(1, 3));
        String byKey = " WHERE id = " + id();
        return dice.oneOf(byKey, byKey, byKey, byKey, byKey + " AND " + byValue, " WHERE " + byValue, "");
    }

    private String returning() {
        return dice.percent(75) ? " RETURNING id, v;" : ";";
    }

    /** Mostly the first rows, to make sessions meet. */
    private int id() {
        return dice.percent(90) ? dice.between(1, dice.between(2, rows)) : rows + 1;
    }
}
