package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tuplock.lab.Actor;
import io.tuplock.lab.Call;
import io.tuplock.lab.Change;
import io.tuplock.lab.Experiment;
import io.tuplock.lab.Interleaving;
import io.tuplock.lab.Options;
import io.tuplock.lab.Search;
import io.tuplock.lab.Setup;
import io.tuplock.lab.SqlConnection;
import io.tuplock.lab.SqlEngine;
import io.tuplock.lab.SqlStatement;
import io.tuplock.lab.Story;
import io.tuplock.lab.junit.EverySchedule;
import io.tuplock.lab.junit.EveryVariant;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class PatientTest {
    private static final String TABLE = "CREATE TABLE t (id int PRIMARY KEY, n int); INSERT INTO t VALUES (1, 0)";

    /** Under wait-die, Bob is the younger and fails where he would wait. */
    @EveryVariant(except = "wait-die")
    void aWaiterAddsToTheCommittedBalance(Story story) {
        story.sql(TABLE);
        Actor alice = story.begin("alice");
        Actor bob = story.begin("bob");

        alice.runs("UPDATE t SET n = n + 10").completes();
        Call update = bob.runs("UPDATE t SET n = n + 1 RETURNING n").waitsFor(alice);
        alice.commits();

        assertEquals(List.of(List.of(11)), update.rows());
    }

    @Test
    void aShortWaitSavesASleep() {
        try (Story story = Story.of(Patient::new, TABLE)) {
            Actor alice = story.begin("alice");
            alice.runs("UPDATE t SET n = 1").completes();
            Call delete = story.session("bob").runs("DELETE FROM t").waitsFor(alice);

            story.pass(Duration.ofNanos(19_000));
            alice.commits();

            assertEquals(1L, delete.completes().counters().asMap().get("variant.sleeps_saved"));
        }
    }

    /** Take out FOR UPDATE to see a failing schedule. */
    @EverySchedule
    @EveryVariant("patient")
    void noUpdateIsLost(Interleaving schedule) {
        schedule.setup(TABLE);
        for (int amount : List.of(10, 1)) {
            schedule.session("adds " + amount, sql -> {
                sql.execute("BEGIN");
                long n = sql.execute("SELECT n FROM t FOR UPDATE").longValue();
                sql.execute("UPDATE t SET n = $1", n + amount);
                sql.execute("COMMIT");
            });
        }

        schedule.run();

        assertEquals(11, schedule.sql("SELECT n FROM t").longValue());
    }

    /** One scenario is quick, but misses most faults. Name none to get the whole search. */
    @Test
    void theSearchFindsNoFault() {
        Search.of(Patient::new).scenario("update-update").run().assertPassed();
    }

    /** Leave out the lengths to get an interval that is narrow enough for a verdict. */
    @Test
    void theModelGivesAnInterval() {
        Setup load = Setup.of(Options.WORKLOAD, "high-contention")
                .with(Options.ROWS, 2)
                .with(Options.TRANSACTIONS, 20L)
                .with(Options.WARMUP, Duration.ZERO)
                .with(Options.ROUNDS, 8);

        Change change = Experiment.of(load)
                .arm("master")
                .arm("mine", Patient::new)
                .run()
                .change("mine");

        System.out.println(change);
        assertTrue(change.isModelled());
        assertTrue(change.low() < change.percent() && change.percent() < change.high(), change::toString);
    }

    @Test
    void sqlRunsOnRealThreads() {
        try (SqlEngine engine = SqlEngine.open(new Patient())) {
            SqlConnection sql = engine.connect();
            sql.execute(TABLE);
            SqlStatement add = sql.prepare("UPDATE t SET n = n + $1 WHERE id = $2 RETURNING n");

            add.execute(10, 1);

            assertEquals(11, add.execute(1, 1).value(Integer.class));
        }
    }
}
