package io.tuplock.internal.jcstress;

import io.tuplock.Column;
import io.tuplock.Database;
import io.tuplock.Session;
import io.tuplock.Statement;
import io.tuplock.Table;
import io.tuplock.internal.access.Internals;
import io.tuplock.internal.backend.Engine;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.TuplockException;
import io.tuplock.model.WaitPolicy;
import io.tuplock.variant.Variant;
import io.tuplock.variant.Variants;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * A fresh database for one race: rows 1 and 2 of a logged table with a balance of 0, and a session for each actor.
 * Successive fixtures take the variants in turn, so every test covers them all, and an outcome names its variant.
 */
final class Fixture {
    /** Matches the start of an outcome: whether the actors met, and the variant. */
    static final String ANY = Meeting.ANY + "[^ ]+: ";

    /** Long enough for the other actor to arrive during a flush. */
    private static final Duration FLUSH_LATENCY = Duration.ofNanos(2000);

    private static final List<Supplier<Variant>> VARIANTS = RaceRunner.variants();
    private static final AtomicInteger MADE = new AtomicInteger();
    private static final int BALANCE = 1;

    final Database db;
    final Table table;
    final Session first;
    final Session second;
    /** Arguments: id, delta. */
    final Statement add;

    final Statement delete;
    final Statement select;
    private final String variantName;
    private final Meeting meeting = new Meeting();

    Fixture() {
        this(0);
    }

    /** Each row is padded by this many bytes, so that few updates fill a page. */
    Fixture(int padding) {
        this(
                VARIANTS.get(Math.floorMod(MADE.getAndIncrement(), VARIANTS.size()))
                        .get(),
                padding);
    }

    /** For a race of one variant's own. */
    Fixture(String variant) {
        this(Variants.create(variant), 0);
    }

    private Fixture(Variant variant, int padding) {
        variantName = variant.name();
        db = Database.open(variant, Engine.Options.DEFAULT.maxMemoryBytes(), FLUSH_LATENCY);
        table = db.createLoggedTable(
                "t", Column.int4("id").primaryKey(), Column.int4("balance"), Column.text("padding"));
        add = table.update((old, row, args) -> row.setInt(BALANCE, old.getInt(BALANCE) + args.getInt(1)))
                .byKey();
        delete = table.delete().byKey();
        select = table.select().byKey();
        first = db.openSession("first");
        second = db.openSession("second");
        first.begin();
        first.execute(table.insert(), 1, 0, " ".repeat(padding));
        first.execute(table.insert(), 2, 0, " ".repeat(padding));
        first.commit();
    }

    void asFirst(Runnable actor) {
        meeting.asFirst(actor);
    }

    void asSecond(Runnable actor) {
        meeting.asSecond(actor);
    }

    /** The balances that a statement returns, such as {@code [10]}; {@code []} if it finds no row. */
    static List<Integer> balances(Session session, Statement statement, Object... args) {
        List<Integer> balances = new ArrayList<>();
        session.query(statement, row -> balances.add(row.getInt(BALANCE)), args);
        return balances;
    }

    /** The row count of a statement, or the SQLSTATE of its error. */
    static String attempt(LongSupplier statement) {
        try {
            return Long.toString(statement.getAsLong());
        } catch (TuplockException e) {
            return e.sqlState();
        }
    }

    /** Whether a third session finds row 1 locked against this mode. */
    boolean isLockedAgainst(RowLockMode mode) {
        try (Session prober = db.openSession()) {
            return prober.execute(select.lock(mode, WaitPolicy.SKIP_LOCKED), 1) == 0;
        }
    }

    /** Commits what is open, closes the database, and words the outcome: what was seen, the table, and any fault. */
    String finish(Object... seen) {
        try (Database closing = db) {
            end(first);
            end(second);
            Engine engine = Internals.engine(closing);
            List<Object> faults = new ArrayList<>(engine.faults());
            faults.addAll(engine.lockManager().locks(Internals.backend(first).proc()));
            List<String> parts = new ArrayList<>();
            for (Object item : seen) {
                parts.add(item instanceof List<?> list ? word(list) : item.toString());
            }
            List<Integer> rows = balances(first, select, 1);
            rows.addAll(balances(first, select, 2));
            return meeting.word(variantName + ": " + String.join(" ", parts) + " then " + word(rows)
                    + (faults.isEmpty() ? "" : " " + faults));
        }
    }

    private static String word(List<?> values) {
        return values.isEmpty()
                ? "none"
                : String.join("/", values.stream().map(Object::toString).toList());
    }

    /** Commits, or rolls back a transaction that has failed. */
    static void end(Session session) {
        attempt(() -> {
            session.commit();
            return 0;
        });
    }
}
