package io.tuplock.internal.pgbench;

import io.tuplock.internal.io.BadInputException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * pgbench's four tables, as {@code pgbench -i} makes them.
 *
 * @param steps the letters of {@code -I}
 * @param filled the tables that get their rows. Every run loads afresh, so one that nothing reads stays empty
 */
public record StandardTables(String steps, int scale, int fillfactor, boolean unlogged, Set<String> filled)
        implements Serializable {
    public static final String DEFAULT_STEPS = "dtgvp";

    /** Beyond it, account numbers need a bigint. */
    public static final int MAX_SCALE = 19_999;

    private static final String ACCOUNTS = "pgbench_accounts";
    private static final String BRANCHES = "pgbench_branches";
    private static final String HISTORY = "pgbench_history";
    private static final String TELLERS = "pgbench_tellers";
    private static final List<String> ALL = List.of(ACCOUNTS, BRANCHES, HISTORY, TELLERS);
    private static final int ACCOUNTS_PER_BRANCH = 100_000;
    private static final int TELLERS_PER_BRANCH = 10;
    private static final int BYTES_PER_ACCOUNT = 135;

    /** The tables for a workload whose scripts, setup and checks hold this text. */
    public static StandardTables of(String steps, int scale, int fillfactor, boolean unlogged, String text) {
        String letters = steps.replace(" ", "");
        if (!letters.matches("[dtgGvpf]+")) {
            throw new BadInputException("-I " + steps + ": the steps are d, t, g, G, v, p and f");
        }
        if (!letters.matches("d*t.*") || letters.lastIndexOf('d') > letters.lastIndexOf('t')) {
            throw new BadInputException("-I " + steps + ": every run begins with no tables, so t must come first");
        }
        String lower = text.toLowerCase(Locale.ROOT);
        // A foreign key reads a table that nobody names, and a variable can complete a name.
        boolean all = letters.contains("f") || lower.contains("pgbench_:");
        Set<String> filled =
                ALL.stream().filter(table -> all || lower.contains(table)).collect(Collectors.toUnmodifiableSet());
        return new StandardTables(letters, scale, fillfactor, unlogged, filled);
    }

    long bytes() {
        return filled.contains(ACCOUNTS)
                ? (long) scale * ACCOUNTS_PER_BRANCH * BYTES_PER_ACCOUNT * 100 / fillfactor
                : 0;
    }

    String sql() {
        List<String> statements = new ArrayList<>();
        for (int i = 0; i < steps.length(); i++) {
            statements.addAll(
                    switch (steps.charAt(i)) {
                        case 'd' -> List.of("DROP TABLE IF EXISTS " + String.join(", ", ALL));
                        case 't' -> tables();
                        case 'g', 'G' -> rows();
                        case 'v' -> ALL.stream().map(table -> "VACUUM " + table).toList();
                        case 'p' ->
                            List.of(
                                    primaryKey(BRANCHES, "bid"),
                                    primaryKey(TELLERS, "tid"),
                                    primaryKey(ACCOUNTS, "aid"));
                        default -> foreignKeys();
                    });
        }
        return String.join(";\n", statements);
    }

    private List<String> tables() {
        String storage = " WITH (fillfactor = " + fillfactor + ")";
        String create = unlogged ? "CREATE UNLOGGED TABLE " : "CREATE TABLE ";
        return List.of(
                create + HISTORY + " (tid int, bid int, aid int, delta int, mtime timestamp, filler char(22))",
                create + TELLERS + " (tid int NOT NULL, bid int, tbalance int, filler char(84))" + storage,
                create + ACCOUNTS + " (aid int NOT NULL, bid int, abalance int, filler char(84))" + storage,
                create + BRANCHES + " (bid int NOT NULL, bbalance int, filler char(88))" + storage);
    }

    /** Only an account's filler is not NULL, which is why 100 tellers fit on one page. */
    private List<String> rows() {
        List<String> statements = new ArrayList<>(List.of("TRUNCATE " + String.join(", ", ALL)));
        fill(statements, BRANCHES, "n, 0", 1);
        fill(statements, TELLERS, "n, (n - 1) / " + TELLERS_PER_BRANCH + " + 1, 0", TELLERS_PER_BRANCH);
        fill(statements, ACCOUNTS, "n, (n - 1) / " + ACCOUNTS_PER_BRANCH + " + 1, 0, ''", ACCOUNTS_PER_BRANCH);
        return statements;
    }

    private void fill(List<String> statements, String table, String columns, int perBranch) {
        if (filled.contains(table)) {
            statements.add("INSERT INTO " + table + " SELECT " + columns + " FROM generate_series(1, "
                    + perBranch * scale + ") AS n");
        }
    }

    private static List<String> foreignKeys() {
        return List.of(
                foreignKey(TELLERS, "bid", BRANCHES),
                foreignKey(ACCOUNTS, "bid", BRANCHES),
                foreignKey(HISTORY, "bid", BRANCHES),
                foreignKey(HISTORY, "tid", TELLERS),
                foreignKey(HISTORY, "aid", ACCOUNTS));
    }

    private static String primaryKey(String table, String column) {
        return "ALTER TABLE " + table + " ADD PRIMARY KEY (" + column + ")";
    }

    private static String foreignKey(String table, String column, String parent) {
        return "ALTER TABLE " + table + " ADD FOREIGN KEY (" + column + ") REFERENCES " + parent;
    }
}
