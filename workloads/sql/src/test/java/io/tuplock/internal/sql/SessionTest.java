package io.tuplock.internal.sql;

import static io.tuplock.internal.sql.TestDatabase.failure;
import static io.tuplock.internal.sql.TestDatabase.rows;
import static io.tuplock.internal.sql.TestDatabase.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.lmgr.LockKind;
import io.tuplock.internal.sql.client.CollectedResults;
import io.tuplock.internal.sql.client.CopyRequest;
import io.tuplock.internal.sql.client.CopySource;
import io.tuplock.internal.sql.client.PreparedSql;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.client.ResultSink;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.internal.sql.client.TransactionStatus;
import io.tuplock.internal.sql.parser.SqlText;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.Counter;
import io.tuplock.model.TuplockException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The session as its drivers use it. */
class SessionTest {
    private final TestDatabase database = new TestDatabase();
    private final SqlSession session = database.connect();
    private final SqlSession other = database.connect();

    @BeforeEach
    void makeTable() {
        run(session, "create table t (id int primary key, n bigint, note varchar(5), at timestamp)");
        run(session, "insert into t select g, 0 from generate_series(1, 100) g");
    }

    @AfterEach
    void close() {
        session.close();
        other.close();
        database.close();
    }

    private PreparedSql prepare(String sql) {
        PreparedSql prepared = session.prepare(sql);
        session.sync();
        return prepared;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            update t set n = n + $1 where id = $2                        | int8 int4
            insert into t values ($1, $2, $3, $4)                        | int4 int8 varchar timestamp
            insert into t (n, id) select $1, $2                          | int8 int4
            select $1, $2::int2 from t where id in ($3, 7) limit $4      | text int2 int4 int8
            select 1 from t where id = any ($1) and $2                   | _int4 bool
            select pg_advisory_lock($1), lower($2), coalesce($3, 1.5)    | int8 text numeric
            select relkind from pg_class where oid = $1::regclass        | text
            select now() + $1, $2 @> '{}'::jsonb, unnest($3::uuid[])     | interval jsonb _uuid
            """)
    void aParameterTakesTheTypeThatItsPlaceCallsFor(String sql, String types) {
        assertThat(prepare(sql).parameterTypes()).map(SqlType::shortName).containsExactly(types.split(" "));
    }

    @Test
    void aPreparedCallTakesParametersAndMayCommit() {
        run(
                session,
                "create procedure add(k int) language plpgsql as $$ begin update t set n = 7 where id = k; commit; end $$");
        PreparedSql call = prepare("call add($1)");
        session.execute(call, new Object[] {3}, new CollectedResults());
        assertThat(rows(other, "select n from t where id = 3")).containsExactly("7");
        session.sync();
    }

    @Test
    void stringsWithALineBreakBetweenThemAreOne() {
        assertThat(Transcript.answer(session, "select 'a' -- 'x'\n 'b''c'\n\n'', e'\\t'\r\n'\\x41'"))
                .endsWith("ab'c | \tA");
    }

    @Test
    void aDeclaredTypeStandsAndTheRestAreInferred() {
        PreparedSql select = session.prepare("select id from t where id = $1 + $2", Arrays.asList(SqlType.INT8, null));

        assertThat(select.parameterTypes()).containsExactly(SqlType.INT8, SqlType.INT8);
        assertThat(select.columns()).contains(List.of(new ResultColumn("id", SqlType.INT4)));
        assertThat(rows(session, select, 3L, 4L)).containsExactly("7");
        assertThat(rows(session, select, 1L << 32, 4L)).isEmpty();
        assertThat(rows(session, select, null, 4L)).isEmpty();
    }

    @Test
    void executesShareATransactionUntilSync() {
        PreparedSql insert = prepare("insert into t values ($1)");

        rows(session, insert, 101);
        assertThat(rows(other, "select id from t where id > 100")).isEmpty();
        session.sync();
        rows(session, insert, 102);
        assertThatThrownBy(() -> rows(session, insert, 101))
                .isInstanceOfSatisfying(
                        TuplockException.class, e -> assertThat(e.detail()).contains("Key (id)=(101) already exists."));
        session.sync();

        assertThat(rows(other, "select id from t where id > 100")).containsExactly("101");
    }

    @Test
    void aDriversOwnErrorFailsTheBlockAndFreesItsLocks() {
        run(session, "begin; update t set n = 1 where id = 1");
        assertThat(session.status()).isEqualTo(TransactionStatus.IN_BLOCK);

        session.fail();

        assertThat(session.status()).isEqualTo(TransactionStatus.FAILED);
        assertThat(rows(other, "select n from t where id = 1 for update nowait"))
                .containsExactly("0");
        assertThatThrownBy(() -> session.prepare("select 1")).hasMessageStartingWith("current transaction is aborted");
        rows(session, session.prepare("commit"));
        assertThat(session.status()).isEqualTo(TransactionStatus.IDLE);
    }

    @Test
    void vacuumRunsAloneButNotAfterAnotherExecute() {
        PreparedSql vacuum = prepare("vacuum t");
        rows(session, vacuum);
        session.sync();

        rows(session, prepare("select 1"));

        assertThatThrownBy(() -> rows(session, vacuum)).hasMessage("VACUUM cannot run inside a transaction block");
    }

    @Test
    void onlyOneStatementCanBePrepared() {
        assertThat(prepare(" -- nothing").columns()).isEmpty();
        assertThatThrownBy(() -> session.prepare("select 1; select 2"))
                .hasMessageStartingWith("cannot insert multiple");
    }

    @Test
    void aPlanSaysHowItReadsAndFollowsAnotherSessionsIndex() {
        PreparedSql byN = prepare("select count(*) from t where n = $1");
        assertThat(prepare("delete from t where id = (select min(n) from t where n > 0)")
                        .accessPaths())
                .containsExactly("Index Scan using t_pkey on t", "Seq Scan on t");
        assertThat(byN.accessPaths()).containsExactly("Seq Scan on t");

        run(session, "set enable_seqscan = off");
        run(other, "create index by_n on t (n)");
        long before = session.backend().counters().get(Counter.PAGES_SCANNED);

        assertThat(rows(session, byN, 0L)).containsExactly("100");
        assertThat(byN.accessPaths()).containsExactly("Index Only Scan using by_n on t");
        assertThat(session.backend().counters().get(Counter.PAGES_SCANNED)).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource({"on, auto, 2", "off, force_generic_plan, 5", "off, force_custom_plan, 2"})
    void settingsDecideHowManyPartitionsAGenericPlanLocks(String pruneFirst, String mode, int locks) {
        run(session, "create table p (id int) partition by hash (id)");
        for (int i = 0; i < 4; i++) {
            run(session, "create table p" + i + " partition of p for values with (modulus 4, remainder " + i + ")");
        }
        run(session, "insert into p values (7)");
        run(session, "set tuplock.prune_before_locking = " + pruneFirst + "; set plan_cache_mode = " + mode);

        assertThat(rows(session, prepare("select id from p where id = $1"), 7)).containsExactly("7");

        assertThat(session.backend().locker().heldCount(LockKind.RELATION)).isEqualTo(locks);
    }

    @Test
    void copyFillsTheListedColumnsAndDefaultsTheRest() {
        run(session, "create table c (id serial, v text not null)");
        Iterator<String> data = List.of("a", "b").iterator();
        List<CopyRequest> requests = new ArrayList<>();

        session.query("copy c (v) from stdin with (freeze on)", new ResultSink() {
            @Override
            public CopySource copyIn(CopyRequest request) {
                requests.add(request);
                return values -> data.hasNext() && (values[0] = data.next()) != null;
            }
        });

        assertThat(requests)
                .containsExactly(new CopyRequest(
                        "c",
                        List.of(new ResultColumn("v", SqlType.TEXT)),
                        List.of(new CopyRequest.Option("freeze", "on", null))));
        assertThat(rows(session, "table c")).containsExactly("1 a", "2 b");
    }

    @Test
    void storageThatDdlReplacesIsFreedWhenItsTransactionEnds() {
        run(session, "begin; truncate t; create table u (id int primary key); rollback");
        run(session, "truncate t");
        run(session, "vacuum full t");
        assertThat(database.engine.storage().relations()).hasSize(1);

        run(session, "drop table t");

        assertThat(database.engine.storage().relations()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            select 1; select nosuch from t       | 18
            select '☃😀', 1 +                     | 17
            select id from t tablesample system (1)        | 18
            select id from t where id = 'x'      | 27
            update t set nosuch = 1              | 14
            """)
    void anErrorPointsAtItsCharacter(String sql, int position) {
        assertThat(ErrorFields.position(failure(session, sql))).isEqualTo(position);
    }

    static Stream<String> tooComplex() {
        int deep = 20_000;
        return Stream.of(
                "select " + "(".repeat(deep) + "1" + ")".repeat(deep),
                "select " + "(select ".repeat(deep) + "1" + ")".repeat(deep),
                "select " + "not ".repeat(deep) + "true",
                "select " + "- ".repeat(deep) + "1",
                "select " + "abs(".repeat(deep) + "1" + ")".repeat(deep),
                "select 1" + " + 1".repeat(deep),
                "select 1" + "::int".repeat(deep),
                "select 1" + " is null".repeat(deep),
                "select " + "(".repeat(50) + "true" + " between false and true)".repeat(50),
                "select " + "case when true then ".repeat(deep) + "1" + " end".repeat(deep),
                "select 1 in (1" + ",1".repeat(SqlText.MAX_TOKENS) + ")",
                "select 1;".repeat(SqlText.MAX_TOKENS / 3 + 1),
                "select " + "(select ".repeat(40) + "1" + " group by 1)".repeat(40),
                withQueries(101, 0),
                withQueries(100, 9),
                "select cardinality(array_agg(g)) from generate_series(1, 2000001) g",
                "create table wide (a text); insert into wide values (repeat('x', 8133))",
                "select repeat(repeat('x', 100000), 100000)");
    }

    /** Each reads the one before it, from inside so many subqueries. */
    private static String withQueries(int count, int depth) {
        return IntStream.range(1, count)
                .mapToObj(i -> ", w" + i + " as (select " + "(select ".repeat(depth) + "x from w" + (i - 1)
                        + ")".repeat(depth) + ")")
                .collect(Collectors.joining("", "with w0 as (select 1 x)", " table w" + (count - 1)));
    }

    @Test
    void tooManyColumnsAreRefused() {
        String columns =
                IntStream.range(0, 1600).mapToObj(i -> ", c" + i + " int").collect(Collectors.joining());

        assertThat(failure(session, "create table wide (a int" + columns + ")")).hasMessageContaining("1600 columns");
        assertThat(failure(session, "select 1" + ", 1".repeat(1664))).hasMessageContaining("1664 entries");
        assertThat(rows(session, "select 1" + ", 1".repeat(1663))).containsExactly("1" + " 1".repeat(1663));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("tooComplex")
    void aStatementPastALimitIsRefused(String sql) {
        assertThat(failure(session, sql).sqlState()).startsWith("5400");
    }

    @Test
    void statementsWithinTheLimitsRun() {
        int deep = SqlText.MAX_DEPTH - 5;
        assertThat(rows(session, withQueries(100, 1))).containsExactly("1");
        assertThat(rows(session, withQueries(6, 47))).containsExactly("1");
        assertThat(rows(session, "select " + "(".repeat(deep) + "1" + ")".repeat(deep)))
                .containsExactly("1");
        assertThat(rows(session, "select " + "(select ".repeat(deep / 2) + "1" + ")".repeat(deep / 2)))
                .containsExactly("1");
        assertThat(rows(session, "select count(*) from t where id = 0" + " or id = 1".repeat(5_000)))
                .containsExactly("1");
    }

    @Test
    void aScanAllocatesNothingForTheRowsThatItPassesOver() {
        run(session, "create table big as select g + 1000 as id, 0 as n from generate_series(1, 20000) g");
        PreparedSql update = prepare("update big set n = n + $1 where id % 50000 = $2 and n >= 0");
        run(session, "set plan_cache_mode = force_generic_plan");
        rows(session, update, 1, 1001);
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();

        session.execute(update, new Object[] {1, 1001}, ResultSink.DISCARD);

        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(20_000);
        assertThat(rows(session, "select sum(n) from big")).containsExactly("2");
    }

    @Test
    void aPreparedLookupByKeyIsNeverPlannedAgain() {
        PreparedSql update = prepare("update t set n = n + $1 where id = $2");
        rows(session, update, 1, 1);
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();

        session.execute(update, new Object[] {1, 2}, ResultSink.DISCARD);

        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(5_000);
    }
}
