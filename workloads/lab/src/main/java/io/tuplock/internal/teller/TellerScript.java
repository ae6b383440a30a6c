package io.tuplock.internal.teller;

import io.tuplock.internal.workload.ScriptForm;
import io.tuplock.model.Counter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A teller workload in pgbench's language. Every amount is 1, since pgbench cannot tell what its draws came to. */
final class TellerScript {
    private static final int MILLION = 1_000_000;
    private static final String WHERE = " WHERE tid = :tid";

    /** A version made after a recheck carries its maker's lock in xmax, which tells a conflict from outside. */
    private static final String COUNT_CONFLICT = " RETURNING CASE WHEN xmax <> '0' THEN nextval('conflicts') END";

    private final Tellers tellers;
    private final TellerTransaction shape;
    private final boolean countsConflicts;

    TellerScript(Tellers tellers, boolean countsConflicts) {
        this.tellers = tellers;
        this.countsConflicts = countsConflicts;
        shape = tellers.transaction();
    }

    /** A condition that holds so often. */
    static String chance(double percent) {
        return "random(1, " + MILLION + ") <= " + Math.round(percent / 100 * MILLION);
    }

    ScriptForm form() {
        String isolation = TellerTransaction.label(shape.isolation()).replace('-', ' ');
        return new ScriptForm(
                setUp(),
                List.of(new ScriptForm.Weighted(tellers.name(), script(), 1)),
                List.of(
                        "--protocol=prepared",
                        "--max-tries=" + (shape.maxTries() == 0 ? Integer.MAX_VALUE : shape.maxTries())),
                Map.of("default_transaction_isolation", isolation),
                checks(),
                countsConflicts ? Map.of(Counter.TM_UPDATED.label(), "SELECT nextval('conflicts') - 1") : Map.of());
    }

    private List<String> setUp() {
        List<String> statements = new ArrayList<>(List.of(
                "CREATE UNLOGGED TABLE pgbench_tellers (tid int NOT NULL, bid int, tbalance int, filler char(84))"
                        + " WITH (fillfactor = " + tellers.fillfactor() + ")",
                "INSERT INTO pgbench_tellers SELECT n, (n - 1) / 10 + 1, 0 FROM generate_series(1, " + tellers.rows()
                        + ") n"));
        if (tellers.indexed()) {
            statements.add("ALTER TABLE pgbench_tellers ADD PRIMARY KEY (tid)");
        }
        if (countsConflicts) {
            statements.add("CREATE UNLOGGED SEQUENCE conflicts");
        }
        // Told how small a table is, the planner would pass its key by.
        statements.add(tellers.indexed() ? "VACUUM pgbench_tellers" : "VACUUM ANALYZE pgbench_tellers");
        return statements;
    }

    private String script() {
        boolean inBlock = shape.sendsBlock() || !shape.hold().isZero();
        List<String> lines = new ArrayList<>(inBlock ? List.of("BEGIN;") : List.of());
        for (int row = 0; row < shape.rows(); row++) {
            lines.add("\\set tid " + shape.keys().expression(tellers.rows()));
            lines.addAll(operation());
        }
        if (!shape.hold().isZero()) {
            lines.add("\\sleep " + shape.hold().toNanos() / 1000 + " us");
        }
        if (shape.rollbackPercent() > 0) {
            lines.addAll(
                    List.of("\\if " + chance(shape.rollbackPercent()), "ROLLBACK;", "\\else", "COMMIT;", "\\endif"));
        } else if (inBlock) {
            lines.add("COMMIT;");
        }
        return String.join("\n", lines) + "\n";
    }

    private List<String> operation() {
        List<Operation> chosen =
                Stream.of(Operation.values()).filter(shape.mix()::has).toList();
        if (chosen.size() == 1) {
            return List.of(commands(chosen.get(0)));
        }
        List<String> lines =
                new ArrayList<>(List.of("\\set ticket random(1, " + shape.mix().total() + ")"));
        int upTo = 0;
        for (Operation operation : chosen) {
            lines.add((upTo == 0 ? "\\if" : "\\elif") + " :ticket <= "
                    + (upTo + shape.mix().weight(operation)));
            lines.add(commands(operation));
            upTo += shape.mix().weight(operation);
        }
        lines.add("\\endif");
        return lines;
    }

    private String commands(Operation operation) {
        return switch (operation) {
            case UPDATE ->
                "UPDATE pgbench_tellers SET tbalance = tbalance + 1" + WHERE + (countsConflicts ? COUNT_CONFLICT : "")
                        + ";";
            case DELETE_INSERT ->
                String.join(
                        "\n",
                        "\\set gone 0",
                        "DELETE FROM pgbench_tellers" + WHERE + " RETURNING 1 AS gone, bid, tbalance \\aset",
                        "\\if :gone",
                        "INSERT INTO pgbench_tellers VALUES (:tid, :bid, :tbalance + 1);",
                        "\\endif");
            case SELECT -> "SELECT * FROM pgbench_tellers" + WHERE + ";";
            default ->
                "SELECT * FROM pgbench_tellers" + WHERE + " " + operation.name().replace('_', ' ') + ";";
        };
    }

    private List<String> checks() {
        String oneRowEach = "count(*) = " + tellers.rows() + " AND count(DISTINCT tid) = count(*), count(*)";
        boolean sumIsKnown = shape.mix().isOnlyUpdates() && shape.rollbackPercent() == 0;
        String balances =
                sumIsKnown ? ", sum(tbalance) = :transactions * " + shape.rows() + "::bigint, sum(tbalance)" : "";
        return List.of("SELECT " + oneRowEach + balances + " FROM pgbench_tellers");
    }
}
