package io.tuplock.internal.sql;

import static io.tuplock.internal.sql.TestDatabase.rows;
import static io.tuplock.internal.sql.TestDatabase.run;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.sql.client.PreparedSql;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.variant.Variants;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Sessions on real threads. Each test states something that no interleaving may break. */
class StressTest {
    private static final int CLIENTS = 4;
    private static final int ROUNDS = 250;

    static List<String> variants() {
        return Variants.names();
    }

    @ParameterizedTest
    @MethodSource("variants")
    void upsertsRacingWithDeletesLoseNoIncrement(String variant) {
        try (TestDatabase database = new TestDatabase(variant);
                SqlSession owner = database.connect()) {
            run(owner, "create table live (k int primary key, n int); create table swept (n int)");
            for (int client = 0; client < CLIENTS; client++) {
                database.start(session -> {
                    for (int round = 0; round < ROUNDS; round++) {
                        run(session, "insert into live values (1, 1) on conflict (k) do update set n = live.n + 1");
                        run(session, "with gone as (delete from live returning n) insert into swept table gone");
                    }
                });
            }
            database.runtime.join();

            assertThat(rows(owner, "select sum(n) + (select coalesce(sum(n), 0) from live) from swept"))
                    .containsExactly(String.valueOf(CLIENTS * ROUNDS));
        }
    }

    @Test
    void aPreparedPlanNeverReadsAPartitionThatWasDropped() {
        try (TestDatabase database = new TestDatabase();
                SqlSession owner = database.connect()) {
            String create = "create table p1 partition of p for values in (1); insert into p values (1)";
            run(owner, "create table p (id int primary key) partition by list (id); " + create);
            database.start(session -> {
                for (int round = 0; round < ROUNDS / 5; round++) {
                    run(session, "drop table p1; " + create);
                    run(session, "truncate p1; insert into p1 values (1)");
                }
            });
            for (int client = 0; client < CLIENTS; client++) {
                database.start(session -> {
                    PreparedSql select = session.prepare("select id from p where id = $1");
                    for (int round = 0; round < ROUNDS; round++) {
                        assertThat(rows(session, select, 1)).containsExactly("1");
                        session.sync();
                    }
                });
            }
            database.runtime.join();
        }
    }
}
