package researcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static researcher.StoryTest.TABLE;

import io.tuplock.lab.Interleaving;
import io.tuplock.lab.Interleavings;
import io.tuplock.lab.SqlClient;
import io.tuplock.lab.SqlStatement;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class InterleavingsTest {
    private static final Interleavings MASTER = Interleavings.of("master");

    static void twoAdders(Interleaving schedule) {
        schedule.setup(TABLE)
                .session("alice", "UPDATE t SET n = n + 10 WHERE id = 1")
                .session("bob", "UPDATE t SET n = n + 1 WHERE id = 1")
                .run();
    }

    static Consumer<SqlClient> readsAndThenWrites(int amount) {
        return sql -> {
            long n = sql.execute("SELECT n FROM t WHERE id = 1").longValue();
            sql.execute("UPDATE t SET n = $1 WHERE id = 1", n + amount);
        };
    }

    @Test
    void everyOutcomeIsReached() {
        Set<Long> sums = new HashSet<>();

        MASTER.forEach(schedule -> sums.add(schedule.setup(TABLE)
                .session("alice", readsAndThenWrites(10))
                .session("bob", readsAndThenWrites(1))
                .run()
                .sql("SELECT sum(n) FROM t")
                .longValue()));

        assertThat(sums).containsExactlyInAnyOrder(1L, 10L, 11L);
    }

    @Test
    void aSessionCanCatchItsErrorsAndAnUncaughtOneFailsTheTest() {
        Set<List<String>> victims = new HashSet<>();

        MASTER.preemptions(1).forEach(schedule -> {
            List<String> failed = new ArrayList<>();
            for (int id : List.of(1, 2)) {
                schedule.session("s" + id, sql -> {
                    try {
                        locksBoth(sql, id);
                    } catch (TuplockException e) {
                        failed.add("s" + id + " " + e.sqlState());
                    }
                });
            }
            schedule.setup(TABLE).run();
            victims.add(failed);
        });

        assertThat(victims).containsExactlyInAnyOrder(List.of(), List.of("s1 40P01"), List.of("s2 40P01"));
        assertThatThrownBy(() -> MASTER.forEach(schedule -> schedule.setup(TABLE)
                        .session("alice", sql -> locksBoth(sql, 1))
                        .session("bob", sql -> locksBoth(sql, 2))
                        .run()))
                .hasCauseInstanceOf(TuplockException.class)
                .hasMessageContaining("its timer fires");
    }

    private static void locksBoth(SqlClient sql, int first) {
        SqlStatement lock = sql.prepare("SELECT FROM t WHERE id = $1 FOR UPDATE");
        sql.execute("BEGIN");
        lock.execute(first);
        lock.execute(3 - first);
    }

    @Test
    void aFaultOfTheVariantFailsATestThatAssertsNothing() {
        assertThat(MASTER.forEach(InterleavingsTest::twoAdders)).isGreaterThan(2);
        assertThatThrownBy(() -> Interleavings.of(Forgetful::new).forEach(InterleavingsTest::twoAdders))
                .hasMessageStartingWith("FAULT: lost update")
                .hasMessageContaining("The schedule, under forgetful:")
                .hasMessageNotContaining("did not fail");
    }

    @Test
    void aSearchThatTestedLessThanItSaysFails() {
        assertThatThrownBy(() -> MASTER.maxSchedules(2).forEach(InterleavingsTest::twoAdders))
                .hasMessageContaining("not complete after 2 schedules");
        assertThatThrownBy(() -> MASTER.forEach(schedule -> schedule.session("alice", "SELECT 1")))
                .hasMessageContaining("call run()");
        assertThatThrownBy(() -> MASTER.forEach(schedule -> schedule.session("alice", sql -> {
                            try {
                                sql.execute("SELEKT 1");
                            } catch (RuntimeException e) {
                                assertThat(e).hasMessageContaining("syntax error");
                            }
                        })
                        .run()))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("syntax error");
    }
}
