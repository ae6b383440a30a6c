package io.tuplock.internal.pgbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.pgbench.expression.Value;
import io.tuplock.internal.pgbench.expression.Variables;
import io.tuplock.internal.pgbench.script.Pasting;
import io.tuplock.internal.pgbench.script.Script;
import io.tuplock.internal.pgbench.script.ScriptCommand;
import io.tuplock.internal.pgbench.script.SqlTemplate;
import io.tuplock.internal.sql.SqlDatabase;
import io.tuplock.internal.sql.client.CollectedResults;
import io.tuplock.internal.sql.client.ResultSink;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.internal.threads.ThreadsRuntime;
import io.tuplock.internal.workload.Wire;
import io.tuplock.model.TuplockException;
import io.tuplock.variant.Variants;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SenderTest {
    private static final long[] NUMBERS = {2, -3, 1, 0, 1L << 31, -(1L << 31), 5_000_000_000L, Long.MIN_VALUE, 2};

    private final ThreadsRuntime runtime = new ThreadsRuntime(1);
    private final Engine engine = new Engine(runtime, Variants.create("master"));
    private final SqlDatabase database = new SqlDatabase(engine);
    private final SqlSession session = database.connect(runtime.newProc("client"));
    private final SqlSession other = database.connect(runtime.newProc("other"));
    private final UnnamedPortal portal = new UnnamedPortal(session);
    private final Variables scope = new Variables(1);

    @BeforeEach
    void makeTable() {
        session.query(
                "CREATE TABLE h (a int PRIMARY KEY, b int); INSERT INTO h VALUES (1, 9), (2, 8)", ResultSink.DISCARD);
    }

    @AfterEach
    void close() {
        session.close();
        other.close();
        engine.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT a % :n FROM h GROUP BY a % :n ORDER BY 1",
                "SELECT a % 2 FROM h GROUP BY a % :n ORDER BY 1",
                "SELECT DISTINCT a * :n FROM h ORDER BY a * :n",
                "SELECT a, b FROM h ORDER BY (:n)",
                "SELECT a, b FROM h ORDER BY a + 0, :n LIMIT :n",
                "SELECT 5-:n",
                "SELECT 5 - :n, 5+:n, 5*:n, 5<:n",
                "SELECT 7%:n",
                "SELECT 7!=:n",
                "SELECT :n::text",
                "SELECT :n /* why */ ::text",
                "SELECT - :n - 1",
                "SELECT 1e-:n",
                "SELECT :n.5, 1.:n",
                "SELECT :n:n",
                "SELECT 'abc'::varchar(:n), 1.25::numeric(5, :n)",
                "SELECT ':n', \\:n",
                "SELECT 1 \\; SELECT :n",
                "SELECT b FROM h WHERE a BETWEEN :n AND :n + 1",
            })
    void theSimpleProtocolAnswersAsThePastedTextDoes(String sql) {
        SqlTemplate template = template(sql);
        Sender sender = new Sender(template, portal, scope, Protocol.SIMPLE);
        for (long number : NUMBERS) {
            scope.set("n", Value.of(number));
            assertThat(answer(sender::send))
                    .as("with %d", number)
                    .isEqualTo(answer(sink -> session.query(template.substitute(scope), sink)));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UPDATE h SET b = b + :n WHERE a = :n",
                "SELECT b FROM h WHERE a IN (:n, :n) ORDER BY a LIMIT :n FOR UPDATE",
                "INSERT INTO h VALUES (:n, :n) ON CONFLICT (a) DO UPDATE SET b = :n",
            })
    void theUsualStatementsAreParsedOnlyOnce(String sql) {
        SqlTemplate template = template(sql);
        assertThat(template.references()).allMatch(each -> Pasting.at(each, template) == Pasting.SAME);
    }

    /** The partial index, which gives row 1 first, serves only a plan that knows the value. */
    @ParameterizedTest
    @CsvSource({"SIMPLE, 1", "EXTENDED, 1", "PREPARED, 2"})
    void onlyAPreparedStatementTurnsToAGenericPlan(Protocol protocol, int first) {
        session.query(
                "CREATE TABLE q AS SELECT 3 - i AS id, (i < 3)::int AS state FROM generate_series(1, 2000) i; CREATE INDEX ON q (id) WHERE state = 1; ANALYZE q",
                ResultSink.DISCARD);
        Sender sender =
                new Sender(template("SELECT id FROM q WHERE state = :n LIMIT 1 FOR UPDATE"), portal, scope, protocol);
        scope.set("n", Value.of(1));
        for (int i = 0; i < 5; i++) {
            assertThat(answer(sender::send)).isEqualTo("[[[1]]]");
        }

        assertThat(answer(sender::send)).isEqualTo("[[[" + first + "]]]");
    }

    /** The answers are pgbench 18's. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT 5-:n                         | [[[8]]]
            SELECT ':n'                         | 08P01
            SELECT 'a:undefined'                | 08P01
            SELECT /* :n */ 1                   | 08P01
            SELECT ':n', :n + 1                 | 42P18
            SELECT 1 \\; SELECT 2               | 42601
            SELECT * FROM h:n                   | 42P01
            SET lock_timeout = :n               | 42601
            SELECT a % :n FROM h GROUP BY a % :n | 42803
            SELECT 1 + :nothing                 | 22P02
            """)
    void theExtendedProtocolMakesAParameterOfEveryVariable(String sql, String expected) {
        scope.set("n", Value.of(-3));
        scope.set("nothing", new Value.Null());
        assertThat(answer(new Sender(template(sql), portal, scope, Protocol.PREPARED)::send))
                .isEqualTo(expected);
    }

    @Test
    void aPipelineSendsNothingBeforeItsEndAndAnErrorSkipsOnlyItsOwnSegment() {
        Pipeline pipeline = new Pipeline(session, Wire.INSTANT);
        Sender insert = new Sender(template("INSERT INTO h VALUES (:n)"), portal, scope, Protocol.PREPARED);
        pipeline.open();
        for (int[] segment : new int[][] {{3}, {4, 1, 5}, {6}}) {
            for (int key : segment) {
                scope.set("n", Value.of(key));
                pipeline.add(insert, ResultSink.DISCARD);
            }
            pipeline.addSync();
        }
        assertThat(keys()).isEqualTo("[[[1], [2]]]");

        assertThatThrownBy(pipeline::end).hasMessageContaining("duplicate key");

        assertThat(keys()).isEqualTo("[[[1], [2], [3], [6]]]");
        assertThat(pipeline.culprit()).isSameAs(insert);
    }

    /** The answers are those of backend_xmin, under pgbench 18. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SIMPLE   | SELECT * FROM h                                | false
            PREPARED | SELECT * FROM h                                | true
            EXTENDED | SELECT * FROM h WHERE a = 1 FOR UPDATE         | true
            PREPARED | UPDATE h SET b = 1 WHERE a = 1 RETURNING b     | true
            PREPARED | WITH w AS (DELETE FROM h WHERE a = 1) SELECT 1 | true
            PREPARED | EXPLAIN (COSTS OFF) SELECT * FROM h            | true
            PREPARED | UPDATE h SET b = 1 WHERE a = 1                 | false
            PREPARED | SHOW lock_timeout                              | false
            """)
    void inABlockAPortalKeepsItsSnapshotUntilTheNextStatement(Protocol protocol, String sql, boolean keeps) {
        other.query("CREATE TABLE dead (a int); INSERT INTO dead VALUES (1), (2)", ResultSink.DISCARD);
        other.query("BEGIN; DELETE FROM dead WHERE a = 1", ResultSink.DISCARD);
        for (String each : List.of("BEGIN", sql)) {
            answer(new Sender(template(each), portal, scope, protocol)::send);
        }
        other.query("COMMIT", ResultSink.DISCARD);
        assertThat(holdsASnapshot()).isEqualTo(keeps);

        answer(new Sender(template("SET LOCAL lock_timeout = 1"), portal, scope, protocol)::send);
        assertThat(holdsASnapshot()).isFalse();
    }

    /** The deleter's xid is older than the session's, so only a snapshot can keep the row from vacuum. */
    private boolean holdsASnapshot() {
        other.query("VACUUM dead", ResultSink.DISCARD);
        return !answer(sink -> other.query("SELECT count(t_xmin) FROM heap_page_items(get_raw_page('dead', 0))", sink))
                .equals("[[[1]]]");
    }

    private String keys() {
        return answer(sink -> session.query("SELECT a FROM h ORDER BY a", sink));
    }

    private String answer(Consumer<ResultSink> send) {
        CollectedResults results = new CollectedResults();
        try {
            send.accept(results);
            return results.results().stream()
                    .map(CollectedResults.Result::rows)
                    .toList()
                    .toString();
        } catch (TuplockException e) {
            return e.sqlState();
        } finally {
            session.sync();
        }
    }

    private static SqlTemplate template(String text) {
        return ((ScriptCommand.Sql)
                        Script.parse("f.sql", text).commands().get(0).action())
                .template();
    }
}
