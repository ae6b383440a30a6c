package researcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tuplock.Column;
import io.tuplock.Statement;
import io.tuplock.Table;
import io.tuplock.lab.Actor;
import io.tuplock.lab.Call;
import io.tuplock.lab.Story;
import io.tuplock.lab.junit.EveryVariant;
import io.tuplock.model.Counter;
import io.tuplock.model.Isolation;
import io.tuplock.model.SqlState;
import io.tuplock.variant.RowChange;
import io.tuplock.variant.Variant;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoryTest {
    static final String TABLE = "CREATE TABLE t (id int PRIMARY KEY, n int); INSERT INTO t VALUES (1, 0), (2, 0)";
    private static final String ADD = "UPDATE t SET n = n + $2 WHERE id = $1 RETURNING n";

    @AutoClose
    private final Story story = Story.of("master", TABLE);

    private final Actor alice = story.begin("alice");
    private final Actor bob = story.begin("bob");

    @EveryVariant(except = "wait-die")
    void aWaiterAddsToTheCommittedBalance(Story own) {
        own.sql(TABLE);
        Actor holder = own.begin("holder");
        Actor waiter = own.session("waiter");
        holder.runs(ADD, 1, 10).completes();
        Call update = waiter.runs(ADD, 1, 1).waitsFor(holder);

        holder.commits();

        assertThat(update.rows()).containsExactly(List.of(11));
        assertThat(own.sql("SELECT sum(n) FROM t").longValue()).isEqualTo(11);
    }

    @ParameterizedTest
    @CsvSource({"master, 6", "combined, 4"})
    void aStatementOfTheLibraryIsSteppedAndCountedAlike(String variant, int pageLocks) {
        try (Story own = Story.of(variant)) {
            Table table = own.database().createTable("tellers", Column.int4("balance"));
            Statement add = table.update((old, row, args) -> row.setInt(0, old.getInt(0) + args.getInt(0)));
            Actor holder = own.session("holder");
            holder.runs(table.insert(), 0).completes();
            holder.begins().runs(add, 10).completes();
            Call update = own.session("waiter").runs(add, 1).waitsFor(holder);

            holder.commits();

            assertThat(update.result().tag()).isEqualTo("UPDATE 1");
            assertThat(update.counters().get(Counter.BUFFER_LOCK_EXCLUSIVE)).isEqualTo(pageLocks);
            assertThat(holder.runs(table.select()).result().column("balance", Integer.class))
                    .containsExactly(11);
        }
    }

    @Test
    void theFirstToWaitFindsTheDeadlockAfterASecondOfTheStorysTime() {
        alice.runs(ADD, 1, 1).completes();
        bob.runs(ADD, 2, 1).completes();
        Call first = alice.runs(ADD, 2, 1).waitsFor(bob);
        Call second = bob.runs(ADD, 1, 1).waitsFor(alice);

        first.failsWith(SqlState.DEADLOCK_DETECTED);

        assertThat(second.isDone()).isTrue();
        assertThat(story.elapsed()).isEqualTo(Duration.ofSeconds(1));
        assertThatThrownBy(alice::commits).hasMessageContaining("gave ROLLBACK, since the transaction had failed");
    }

    @Test
    void aTimeoutFiresWhenItsTimeHasPassed() {
        alice.runs(ADD, 1, 1).completes();
        Call update = bob.runs("SET lock_timeout = '5min'; UPDATE t SET n = 2");

        story.pass(Duration.ofMinutes(5).minusNanos(1));
        update.waits();
        story.pass(Duration.ofNanos(1));

        assertThat(update.error().orElseThrow().sqlState()).isEqualTo(SqlState.LOCK_NOT_AVAILABLE);
    }

    @Test
    void theSecondWaiterIsBehindTheFirstAndCanBeCancelled() {
        alice.runs(ADD, 1, 1).completes();
        bob.runs(ADD, 1, 1).waitsFor(alice);
        Call third = story.begin("carol", Isolation.REPEATABLE_READ).runs(ADD, 1, 1);

        assertThatThrownBy(() -> third.waitsFor(alice)).hasMessageContaining("should wait for alice, but it waits for");
        third.waitsFor(bob).cancel().failsWith(SqlState.QUERY_CANCELED);
    }

    @Test
    void aWrongExpectationShowsTheStoryInColumns() {
        Call first = alice.runs(ADD, 1, 10);
        Call second = bob.runs("DELETE FROM t");

        assertThatThrownBy(first::waits).hasMessageContaining("should wait, but it gave UPDATE 1 [10]");
        assertThatThrownBy(() -> first.failsWith("40001")).hasMessageContaining("should fail with 40001");
        assertThatThrownBy(bob::commits).hasMessageContaining("so bob cannot run COMMIT");
        assertThatThrownBy(() -> story.sql("LOCK t")).hasMessageContaining("failed with ERROR 25P01");
        assertThatThrownBy(() -> story.sql("DELETE FROM t")).hasMessageContaining("needs a session of its own");
        assertThatThrownBy(second::completes)
                .isInstanceOf(AssertionError.class)
                .hasMessageStartingWith("bob's \"DELETE FROM t\" should complete, but it waits for ShareLock on")
                .hasMessageFindingMatch("\nalice +bob +headers and wait queues\n")
                .hasMessageFindingMatch("\n {40}heap_delete \\(0,1\\)\n");
    }

    @Test
    void anErrorThatNobodyAskedAboutFailsTheStory() {
        alice.runs("UPDATE misspelt SET n = 1");

        assertThatThrownBy(story::close).hasMessageContaining("42P01").hasMessageContaining("did not expect it");
        assertThatThrownBy(bob::commits).hasMessage("the story is closed");
    }

    @Test
    void aWaitThatNobodyAskedAboutFailsTheStory() {
        alice.runs("UPDATE t SET n = 1");
        bob.runs("UPDATE t SET n = 2");

        assertThatThrownBy(story::close).hasMessageContaining("behind alice, and the test did not expect it");
    }

    @Test
    void aStoryWhoseDatabaseWasClosedReadsNoFreedPage() {
        alice.runs(ADD, 1, 1).completes();
        Call waiter = bob.runs(ADD, 1, 1).waits();

        story.database().close();

        assertThatThrownBy(waiter::completes).hasMessageContaining("database was closed");
        assertThatThrownBy(story::close).hasMessageContaining("database was closed");
    }

    @Test
    void aLongStatementIsShownByItsBeginning() {
        alice.runs("INSERT INTO t SELECT generate_series(3, 1000)").completes();

        assertThat(story.toString()).contains("(its further calls are left out)", "=> INSERT 0 998");
    }

    @Test
    void whatAVariantThrowsIsTheCauseOfTheFailure() {
        RuntimeException thrown = new IllegalStateException("mine");
        Variant broken = new Variant() {
            @Override
            public String name() {
                return "broken";
            }

            @Override
            public void beforeWrite(RowChange row) {
                throw thrown;
            }
        };

        try (Story own = Story.of(() -> broken, TABLE)) {
            assertThatThrownBy(() -> own.sql("DELETE FROM t")).cause().isSameAs(thrown);
        }
    }
}
