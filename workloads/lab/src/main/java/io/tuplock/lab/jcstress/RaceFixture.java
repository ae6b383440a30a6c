package io.tuplock.lab.jcstress;

import io.tuplock.Column;
import io.tuplock.Database;
import io.tuplock.Session;
import io.tuplock.Statement;
import io.tuplock.Table;
import io.tuplock.internal.access.Internals;
import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.plugin.VariantName;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.TuplockException;
import io.tuplock.model.WaitPolicy;
import io.tuplock.variant.Variant;
import io.tuplock.variant.Variants;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A fresh database for one sample of a race, with a session for each of two actors. Its logged table has the columns
 * {@code id}, {@code balance} and {@code padding}, and the rows 1 and 2, each with a balance of 0.
 *
 * <p>Each actor runs inside {@link #asFirst} or {@link #asSecond}, and the arbiter reports what {@link #finish} returns.
 */
public final class RaceFixture {
    /** A regular expression for the start of any outcome: whether the actors met, and the variant. */
    public static final String ANY = Meeting.ANY + "[^ ]+: ";

    /** Long enough for the other actor to arrive during a flush. */
    private static final Duration FLUSH_LATENCY = Duration.ofNanos(2000);

    private static final int BALANCE = 1;

    private final Database database;
    private final Table table;
    private final Session first;
    private final Session second;
    private final Statement add;
    private final Statement delete;
    private final Statement select;
    private final String variantName;
    private final Meeting meeting = new Meeting();

    /** Apart, so that a fixture with a variant of its own never reads the environment. */
    private static final class Turns {
        private static final List<Supplier<Variant>> VARIANTS = variants();
        private static final AtomicInteger TAKEN = new AtomicInteger();

        static Variant next() {
            return VARIANTS.get(Math.floorMod(TAKEN.getAndIncrement(), VARIANTS.size()))
                    .get();
        }
    }

    /**
     * Successive fixtures take turns among the variants that the environment variable {@code VARIANTS} lists, or else among
     * the built-in ones that fail no transaction on purpose.
     */
    public RaceFixture() {
        this(0);
    }

    /** The same, with each row padded by this many bytes, so that few updates fill a page. */
    public RaceFixture(int padding) {
        this(Turns.next(), padding);
    }

    /** Under one variant. The instance must be a fresh one. */
    public RaceFixture(Variant variant) {
        this(variant, 0);
    }

    public RaceFixture(Variant variant, int padding) {
        variantName = variant.name();
        database = Database.open(variant, Engine.Options.DEFAULT.maxMemoryBytes(), FLUSH_LATENCY);
        table = database.createLoggedTable(
                "t", Column.int4("id").primaryKey(), Column.int4("balance"), Column.text("padding"));
        add = table.update((old, row, args) -> row.setInt(BALANCE, old.getInt(BALANCE) + args.getInt(1)))
                .byKey();
        delete = table.delete().byKey();
        select = table.select().byKey();
        first = database.openSession("first");
        second = database.openSession("second");
        first.begin();
        first.execute(table.insert(), 1, 0, " ".repeat(padding));
        first.execute(table.insert(), 2, 0, " ".repeat(padding));
        first.commit();
    }

    /** For further tables and sessions, which {@link #finish} checks too. */
    public Database database() {
        return database;
    }

    public Table table() {
        return table;
    }

    /** The first actor's session. */
    public Session first() {
        return first;
    }

    /** The second actor's session. */
    public Session second() {
        return second;
    }

    /** Adds to a balance. Its arguments are the id and the amount. */
    public Statement add() {
        return add;
    }

    /** Deletes the row whose id is its argument. */
    public Statement delete() {
        return delete;
    }

    /** Selects the row whose id is its argument. */
    public Statement select() {
        return select;
    }

    /** As {@link Meeting#asFirst}. */
    public void asFirst(Runnable actor) {
        meeting.asFirst(actor);
    }

    /** As {@link Meeting#asSecond}. */
    public void asSecond(Runnable actor) {
        meeting.asSecond(actor);
    }

    /** The balances that a statement on the table returns, such as {@code [10]}; none if it finds no row. */
    public static List<Integer> balances(Session session, Statement statement, Object... args) {
        List<Integer> balances = new ArrayList<>();
        session.query(statement, row -> balances.add(row.getInt(BALANCE)), args);
        return balances;
    }

    /** The row count of a statement, or the SQLSTATE of its error. */
    public static String attempt(LongSupplier statement) {
        try {
            return Long.toString(statement.getAsLong());
        } catch (TuplockException e) {
            return e.sqlState();
        }
    }

    /** Commits, or rolls back a transaction that has failed. */
    public static void end(Session session) {
        attempt(() -> {
            session.commit();
            return 0;
        });
    }

    /** Whether a third session finds row 1 locked against this mode. */
    public boolean isLockedAgainst(RowLockMode mode) {
        try (Session prober = database.openSession()) {
            return prober.execute(select.lock(mode, WaitPolicy.SKIP_LOCKED), 1) == 0;
        }
    }

    /**
     * Ends both actors' transactions, checks and closes the database, and returns the outcome, such as {@code met, master:
     * 1 11 then 11/0}: whether the actors met, the variant, what was seen, and the balances of rows 1 and 2. A list that was
     * seen has slashes between its items, or is {@code none}.
     *
     * <p>Any fault in the heap or an index, and any pin or lock that is left, follows in brackets. That outcome matches none
     * that the test lists, so jcstress fails it.
     */
    public String finish(Object... seen) {
        try (database) {
            end(first);
            end(second);
            List<String> faults = faults();
            String saw = Stream.of(seen)
                    .map(item -> item instanceof List<?> list ? word(list) : item.toString())
                    .collect(Collectors.joining(" "));
            List<Integer> rows = balances(first, select, 1);
            rows.addAll(balances(first, select, 2));
            return meeting.word(
                    variantName + ": " + saw + " then " + word(rows) + (faults.isEmpty() ? "" : " " + faults));
        }
    }

    /** Those in VARIANTS. */
    static List<Supplier<Variant>> chosenVariants() {
        return VariantName.split(List.of(Objects.requireNonNullElse(System.getenv("VARIANTS"), ""))).stream()
                .map(Variants::factory)
                .toList();
    }

    /** Those chosen, or else the built-in ones that fail no transaction on purpose. */
    private static List<Supplier<Variant>> variants() {
        List<Supplier<Variant>> chosen = chosenVariants();
        if (!chosen.isEmpty()) {
            return chosen;
        }
        return Variants.builtIn().stream()
                .map(Variants::factory)
                .filter(factory -> !factory.get().abortsTransactions())
                .toList();
    }

    private List<String> faults() {
        Engine engine = Internals.engine(database);
        List<String> faults = new ArrayList<>(engine.faults());
        engine.lockManager()
                .locks(Internals.backend(first).proc())
                .forEach(lock -> faults.add(engine.nameOf(lock.pid()) + " never released " + lock.describe()));
        return faults;
    }

    private static String word(List<?> values) {
        return values.isEmpty() ? "none" : values.stream().map(Object::toString).collect(Collectors.joining("/"));
    }
}
