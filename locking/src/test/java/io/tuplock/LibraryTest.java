package io.tuplock;

import static io.tuplock.Story.BALANCE;
import static io.tuplock.Story.failsWith;
import static io.tuplock.Story.waits;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tuplock.Story.Step;
import io.tuplock.internal.access.Internals;
import io.tuplock.internal.memory.OffHeap;
import io.tuplock.internal.page.Tid;
import io.tuplock.model.Counter;
import io.tuplock.model.Row;
import io.tuplock.model.RowLockMode;
import io.tuplock.variant.Variants;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the library promises to a user who makes mistakes. */
class LibraryTest {
    @AutoClose
    private final Database db = Database.open("combined");

    private final Story story = new Story(db, 2, false);
    private final Session alice = story.session("alice");

    @Test
    void everyTypeComesBackAsItWentIn() {
        Table table = db.createTable(
                "t",
                Column.text("a"),
                Column.int8("b"),
                Column.character("c", 3),
                Column.int4("d").notNull());
        alice.execute(table.insert(), "żółw".repeat(40), Long.MIN_VALUE, "é", -1);
        alice.execute(
                table.insert((row, args) -> row.setString(0, args.getString(0)).setInt(3, 2)), "");
        alice.execute(table.update((old, row, args) -> row.setNull(0).setLong(1, old.getLong(3)))
                .where((row, args) -> row.isNull(1)));

        assertThat(alice.rows(table.select()))
                .containsExactly(
                        List.of("żółw".repeat(40), Long.MIN_VALUE, "é  ", -1), Arrays.asList(null, 2L, null, 2));
        assertThat(table.column("c")).isEqualTo(2);
        assertThat(table).hasToString("t [a text, b int8, c char(3), d int4]");
    }

    @Test
    void aBoxedNumberThatIsNullIsStoredAsNull() {
        Table table = db.createTable("t", Column.int4("a"), Column.int8("b"));
        Integer noInt = null;
        Long noLong = null;
        alice.execute(table.insert(), 1, noLong);
        alice.execute(table.insert(), noInt);
        alice.query(table.insert(), row -> {}, noInt, 3);
        alice.executeUnboxed(table.insert(), 4, 5);

        assertThat(alice.rows(table.select()))
                .containsExactly(
                        Arrays.asList(1, null), Arrays.asList(null, null), Arrays.asList(null, 3L), List.of(4, 5L));
    }

    @Test
    void valuesThatDoNotFitGetPostgresErrors() {
        Table table = db.createTable("t", Column.int4("n").notNull(), Column.character("c", 2), Column.text("t"));

        failsWith("22003", () -> alice.execute(table.insert(), 1L << 31));
        failsWith("22003", () -> alice.execute(story.add, 1, 1L << 31));
        failsWith("22001", () -> alice.execute(table.insert(), 1, "abc"));
        assertThat(failsWith("23502", () -> alice.execute(table.insert(), null, "a")))
                .hasMessage("null value in column \"n\" of relation \"t\" violates not-null constraint");
        assertThat(failsWith("54000", () -> alice.execute(table.insert(), 1, null, "x".repeat(8129))))
                .hasMessage("row is too big: size 8168, maximum size 8160");
        assertThat(alice.execute(table.insert(), 1, null, "x".repeat(8128))).isOne();
        failsWith("42P07", () -> db.createTable("t"));
        Table keyed = db.createTable("keyed", Column.int4("k").primaryKey());
        failsWith("42P07", () -> db.createIndex(keyed, "keyed_pkey", "k"));
    }

    @Test
    void mistakesInAProgramNameTheirCause() {
        Table tellers = story.tellers;
        refused(() -> Database.open("mastr"), "choose from master, no-refetch, lock-in-update, combined, eager-slot");
        refused(() -> tellers.column("balance"), "no column balance, only [tid, bid, tbalance, filler]");
        refused(() -> tellers.select().byKey(), "has no primary key");
        refused(() -> tellers.select().limit(-1), "must not be negative");
        refused(() -> db.createTable("t", 5), "fillfactor must be from 10 to 100");
        refused(() -> db.createTable("t", Column.int4("a"), Column.text("a")), "names a column twice");
        refused(() -> Column.character("c", 0), "must be from 1");
        refused(() -> alice.execute(story.add, 1), "needs argument 1, but was given 1");
        refused(() -> alice.execute(story.add, "one", 1), "argument 0 is not an integer");
        refused(() -> alice.execute(tellers.insert(), 1.5), "column tid int4 cannot hold a Double");
        refused(() -> alice.execute(tellers.insert(), "1"), "column tid int4 cannot hold a String");
        refused(() -> alice.execute(tellers.insert(), 1, 1, 1, 1), "cannot hold a number");
        refused(() -> alice.query(story.select, row -> row.getInt(4), 1), "there is no column 4");
        refused(() -> alice.query(story.select, row -> row.getString(0), 1), "cannot be read as a String");
        refused(() -> alice.setLockTimeout(Duration.ofSeconds(-1)), "a timeout must be from 0");
        try (Database other = Database.open("master")) {
            refused(() -> other.openSession().execute(story.select, 1), "belongs to another database");
        }
        assertThatIllegalStateException()
                .isThrownBy(() -> alice.query(story.select, row -> row.getString(3), 1))
                .withMessage("column filler is NULL");
        assertThatIllegalStateException().isThrownBy(() -> story.add.lock(RowLockMode.SHARE));
        assertThatIllegalStateException().isThrownBy(() -> tellers.insert().where((row, args) -> true));
    }

    @EveryVariant(except = "wait-die")
    void aLambdaThatThrowsInARecheckLeavesNothingBehind(String variant) {
        try (Story other = Story.scanned(variant, 1)) {
            Session holder = other.begin("holder");
            Session waiter = other.begin("waiter");
            holder.execute(other.add, 1, 10);
            Error mistake = new StackOverflowError();
            Step<Long> update = waits(
                    waiter,
                    other.add.where((row, args) -> {
                        if (row.getInt(BALANCE) == 10) {
                            throw mistake;
                        }
                        return true;
                    }),
                    1,
                    1);
            holder.commit();

            assertThatThrownBy(update::completes).cause().isSameAs(mistake);
            assertThat(other.engine()
                            .lockManager()
                            .locks(Internals.backend(holder).proc()))
                    .isEmpty();
            assertThat(holder.execute(other.add, 1, 1)).isOne();
            waiter.rollback();
            assertThat(waiter.execute(other.add, 1, 1)).isOne();
        }
    }

    @Test
    void aRowThatEscapesItsLambdaThrows() {
        List<Row> escaped = new ArrayList<>();
        alice.query(story.select, escaped::add, 1);
        db.close();

        assertThatIllegalStateException()
                .isThrownBy(() -> escaped.get(0).getInt(0))
                .withMessageContaining("inside the lambda");
    }

    @Test
    void aSessionServesOneCallAtATime() {
        Session holder = story.begin("holder");
        holder.execute(story.add, 1, 1);
        Step<Long> update = waits(alice, story.add, 1, 1);

        assertThatIllegalStateException().isThrownBy(alice::commit).withMessageContaining("one thread at a time");
        holder.commit();
        assertThat(update.completes()).isOne();
        assertThatIllegalStateException().isThrownBy(() -> alice.query(story.select, row -> alice.begin(), 1));
    }

    @Test
    void closingFreesTheMemoryAndLaterUseThrows() {
        OffHeap memory = story.engine().storage().memory();
        assertThat(memory.allocatedBytes()).isPositive();
        db.close();

        assertThat(memory.allocatedBytes()).isZero();
        assertThatIllegalStateException()
                .isThrownBy(() -> alice.execute(story.select, 1))
                .withMessage("session alice is closed");
        assertThatIllegalStateException().isThrownBy(db::openSession).withMessage("the database is closed");
        assertThatIllegalStateException().isThrownBy(() -> story.versionsOf(1));
        assertThat(db.counters().get(Counter.ROWS_INSERTED)).isEqualTo(2);
    }

    @Test
    void closingInMidStatementFreesTheMemoryOnlyAfterIt() {
        OffHeap memory = story.engine().storage().memory();
        List<Integer> seen = new ArrayList<>();
        failsWith(
                "57P01",
                () -> alice.query(
                        story.select,
                        row -> {
                            db.close();
                            assertThat(memory.allocatedBytes()).isPositive();
                            seen.add(row.getInt(0));
                        },
                        2));

        assertThat(seen).containsExactly(2);
        assertThat(memory.allocatedBytes()).isZero();
    }

    @Test
    void aCancelStopsAStatementAtItsNextRowOrItsEnd() {
        List<Integer> seen = new ArrayList<>();
        Statement cancelling = story.tellers.update((old, row, args) -> {
            seen.add(old.getInt(0));
            alice.cancel();
            row.setInt(BALANCE, 1);
        });
        failsWith("57014", () -> alice.execute(cancelling));
        failsWith("57014", () -> alice.query(story.tellers.insert(), row -> alice.cancel(), 3, 1, 1));

        assertThat(seen).containsExactly(1);
        assertThat(story.balances()).containsExactly(0, 0);
    }

    @Test
    void closingTheDatabaseFailsAWaiterEvenThoughItsBlockerGoesFirst() {
        alice.begin();
        alice.execute(story.add, 1, 1);
        IntStream.range(0, 20).forEach(idle -> db.openSession());
        Step<Long> update = waits(story.session("bob"), story.add, 1, 1);
        db.close();

        update.failsWith("57P01");
    }

    @Test
    void anInterruptCancelsAWait() {
        story.begin("holder").execute(story.add, 1, 1);
        CompletableFuture<Thread> thread = new CompletableFuture<>();
        Step<Boolean> update = waits(alice, session -> {
            thread.complete(Thread.currentThread());
            session.execute(story.add, 1, 1);
        });
        thread.join().interrupt();

        update.failsWith("57014");
        assertThat(alice.isWaiting()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"combined, false", "combined, true", "early-release, true"})
    @Tag("slow")
    void anUpdateAllocatesNothing(String variant, boolean logged) {
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        Database db = Database.open(Variants.create(variant), 1 << 24, Duration.ofNanos(1));
        try (Story keyed = new Story(db, 10, true, logged ? db::createLoggedTable : db::createTable)) {
            Session session = keyed.session("alice");
            long fewest = Long.MAX_VALUE;
            // Some round grows no log, and is not disturbed by the compiler.
            for (int round = 0; round < 30; round++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int i = 0; i < 500; i++) {
                    session.executeUnboxed(keyed.add, 1 + i % 10, 1);
                    alice.executeUnboxed(story.add, 1, 1);
                }
                fewest = Math.min(fewest, threads.getCurrentThreadAllocatedBytes() - before);
            }

            assertThat(fewest).isZero();
        }
    }

    @Test
    void unboxedArgumentsMeanWhatBoxedOnesDo() {
        Statement insert = story.tellers.insert();
        List<String> rows = new ArrayList<>();
        Consumer<Row> keep = row -> rows.add(row.toString());
        List<Long> counts = List.of(
                alice.queryUnboxed(insert, keep, 3),
                alice.queryUnboxed(insert, keep, 4, 5),
                alice.queryUnboxed(insert, keep, 6, 7, 8),
                alice.executeUnboxed(story.delete, 3),
                alice.executeUnboxed(story.add, 6, 1),
                alice.executeUnboxed(insert, 9, 1, 1),
                alice.query(story.tellers.select().limit(1), keep));

        assertThat(counts).containsOnly(1L);
        assertThat(rows)
                .containsExactly("[3, null, null, null]", "[4, 5, null, null]", "[6, 7, 8, null]", "[1, 1, 0, null]");
        assertThat(alice.execute(story.tellers.select().limit(0))).isZero();
        refused(() -> alice.executeUnboxed(story.add, 1), "needs argument 1, but was given 1");
    }

    @Test
    void anArgumentMayBeNullOrAnyKindOfInteger() {
        Statement insert = story.tellers.insert((row, args) -> row.setNull(1)
                .set(0, args.isNull(0) ? null : (Object) args.getInt(0))
                .set(3, args.size() > 1 ? args.getString(1) : null)
                .setLong(BALANCE, 1));

        assertThat(alice.rows(insert, (short) 3, "  ")).containsExactly(Arrays.asList(3, null, 1, " ".repeat(84)));
        assertThat(alice.rows(insert, (Object) null)).containsExactly(Arrays.asList(null, null, 1, null));
        assertThat(alice.executeUnboxed(insert, 4)).isOne();
        assertThat(alice.execute(story.tellers.select().where((row, args) -> row.isNull(0))))
                .isOne();
        refused(() -> alice.execute(insert, 1, 2), "argument 1 is not a String");
        refused(() -> alice.execute(insert), "needs argument 0, but was given 0");
        assertThatIllegalStateException()
                .isThrownBy(() -> alice.execute(insert, 1, null))
                .withMessage("argument 1 is NULL");
    }

    @Test
    void eachLimitMayBeReached() {
        alice.setLockTimeout(Duration.ofMillis(Integer.MAX_VALUE));
        Table table = db.createTable("t", 100, Column.character("least", 1), Column.character("most", 8160));

        assertThat(alice.query(table.insert(), row -> {}, "a")).isOne();
        refused(() -> alice.setLockTimeout(Duration.ofMillis(1L << 31)), "a timeout must be from 0");
        refused(() -> Column.character("c", 8161), "must be from 1");
    }

    @Test
    void aNameThatWasRefusedStaysFreeAndSessionsAreNumbered() {
        db.createTable("t_pkey");
        failsWith("42P07", () -> db.createTable("t", Column.int4("k").primaryKey()));

        assertThat(db.createTable("t").name()).isEqualTo("t");
        assertThat(List.of(db.openSession(), db.openSession()))
                .map(Session::toString)
                .containsExactly("session-1", "session-2");
    }

    @Test
    void aTidComesApartIntoItsBlockAndLine() {
        long tid = Tid.of(-2, 3);

        assertThat(Tids.block(tid)).isEqualTo(4_294_967_294L);
        assertThat(Tids.line(tid)).isEqualTo(3);
    }

    private static void refused(Runnable mistake, String cause) {
        assertThatIllegalArgumentException().isThrownBy(mistake::run).withMessageContaining(cause);
    }
}
