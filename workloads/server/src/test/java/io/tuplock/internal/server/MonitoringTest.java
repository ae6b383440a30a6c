package io.tuplock.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.wire.WireClient;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class MonitoringTest extends WithServer {
    @Test
    void aConflictCanBeWatched() throws Exception {
        execute("CREATE TABLE t (id int, n int)");
        execute("TRUNCATE t; INSERT INTO t VALUES (1, 0)");
        try (WireClient holder = client();
                WireClient waiter = client()) {
            long holderPid = holder.queryInteger("SELECT pg_backend_pid()");
            long waiterPid = waiter.queryInteger("SELECT pg_backend_pid()");
            holder.query("BEGIN; UPDATE t SET n = n + 1");
            Future<?> update = background.submit(() -> waiter.query("UPDATE t SET n = n + 1"));
            await("SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'transactionid'", 1);

            assertThat(rows("SELECT locktype, relation::regclass, page, tuple, mode, granted FROM pg_locks WHERE pid = "
                            + waiterPid))
                    .containsExactlyInAnyOrder(
                            "relation|t|null|null|RowExclusiveLock|t",
                            "tuple|t|0|1|ExclusiveLock|t",
                            "transactionid|null|null|null|ExclusiveLock|t",
                            "transactionid|null|null|null|ShareLock|f");
            assertThat(
                            rows(
                                    "SELECT state, wait_event_type, pg_blocking_pids(pid) FROM pg_stat_activity WHERE pid <> pg_backend_pid()"))
                    .containsExactly("idle in transaction|Client|{}", "active|Lock|{" + holderPid + "}");
            String blocked = "pg_isolation_test_session_is_blocked(" + waiterPid;
            assertThat(rows("SELECT " + blocked + ", '{" + holderPid + "}'), " + blocked + ", '{0}')"))
                    .containsExactly("t|f");

            holder.query("COMMIT");
            update.get();
        }
        assertThat(rows("SELECT total, session FROM tuplock_counters WHERE name = 'tm_updated'"))
                .containsExactly("1|0");
    }

    @Test
    void autovacuumFreesDeadRowsExceptWhereItIsTurnedOff() throws SQLException {
        execute("CREATE TABLE \"a \"\"b\"\"\" (id int); CREATE TABLE off (id int) WITH (autovacuum_enabled = off)");
        for (String table : new String[] {"\"a \"\"b\"\"\"", "off"}) {
            execute("INSERT INTO " + table + " SELECT g FROM generate_series(1, 1000) g");
            execute("DELETE FROM " + table + " WHERE id BETWEEN 1 AND 10");
        }
        new Autovacuum(server, Duration.ZERO).round();
        String unused = "SELECT count(*) FROM heap_page_items(get_raw_page('%s', 0)) WHERE lp_flags = 0";
        assertThat(rows(unused.replace("%s", "\"a \"\"b\"\"\""))).containsExactly("10");
        assertThat(rows(unused.replace("%s", "off"))).containsExactly("0");
    }
}
