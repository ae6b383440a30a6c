package io.tuplock.internal.sql;

import static io.tuplock.internal.sql.TestDatabase.rows;
import static io.tuplock.internal.sql.TestDatabase.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.internal.threads.ThreadProc;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlansTest {
    private static final String CLAIM =
            "update chore set taker = 'b' where id %s (select id from chore where taker is null order by id limit 1 for update skip locked) returning id";

    private final TestDatabase database = new TestDatabase();
    private final SqlSession session = database.connect();

    @AfterEach
    void close() {
        session.close();
        database.close();
    }

    @Test
    void aClaimWrittenWithInHasAPlanThatTakesEveryRow() {
        assertThat(claimsUnderEachPlan("in")).containsExactlyInAnyOrder(List.of("1"), List.of("1", "2", "3"));
    }

    @Test
    void aClaimWrittenWithEqualsHasNone() {
        assertThat(claimsUnderEachPlan("=")).containsExactly(List.of("1"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "2 | delete from t where id in (1, 2) returning id | 12 21",
                "2 | select id from t where id in (1, 2) for update | 12 21",
                "2 | select id from t where id in (1, 2) order by id for update | 12",
                "2 | select id from t where id in (1, 2) | 12",
                "2 | delete from t where id = 1 returning id | 1",
                "2000 | delete from t where id in (1, 2) returning id | 12"
            })
    void aSmallTableThatWasNeverCountedIsAlsoLockedInTheOrderOfItsPages(int size, String query, String orders) {
        run(session, "create table t (id int primary key, s text) with (fillfactor = 90)");
        run(session, "insert into t select generate_series(1, " + size + "); update t set s = 'x' where id = 1");

        assertThat(rowsUnderEachPlan(query)).map(ids -> String.join("", ids)).containsExactly(orders.split(" "));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "select visit(id) from t where id in (1, 2) | 12 21",
                "select (select visit(id)) from t where id in (1, 2) | 12 21",
                "select count(visit(id)) from t where id in (1, 2) | 12 21",
                "select id from t where id in (1, 2) order by visit(id) | 12 21",
                "select visit(id) from (select id from t where id in (1, 2) limit 1) s | 1 2",
                "with c as materialized (select id from t where id in (1, 2)) select visit(id) from c | 12 21",
                "select visit(id) from unnest(array(select id from t where id in (1, 2))) id | 12 21",
                "select visit(id) from unnest((select array_agg(id) from t where id in (1, 2))) id | 12 21",
                "do $$ declare r record; begin for r in select id from t where id in (1, 2) loop perform visit(r.id); end loop; end $$ | 12 21",
                "do $$ declare n int; begin execute 'select id from t where id in (1, 2)' into n; perform visit(n); end $$ | 1 2",
                "select visit(id) from t where id in (1, 2) order by id | 12"
            })
    void theOrderOfAScanAlsoCountsWhereAFunctionOrALoopActsOnItsRows(String statement, String orders) {
        run(
                session,
                "create table t (id int primary key, s text); insert into t values (1), (2); update t set s = 'x' where id = 1");
        run(
                session,
                "create table seen (id int); create function visit(int) returns int language sql as 'insert into seen values ($1) returning id'");

        List<List<String>> seen = underEachPlan(() -> {
            run(session, statement);
            return rows(session, "table seen");
        });

        assertThat(seen.stream().map(ids -> String.join("", ids)).distinct()).containsExactly(orders.split(" "));
    }

    @Test
    void aPlanThatRerunsAClaimIsNamedHoweverDearItLooks() {
        run(
                session,
                "create table chore (id int primary key, taker text); insert into chore select generate_series(1, 500); analyze chore");
        List<Boolean> named = new ArrayList<>();
        session.choosePlans((plans, closeCall) -> {
            named.add(closeCall);
            return 0;
        });

        run(session, CLAIM.formatted("in"));

        assertThat(named).containsExactly(true);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            delete from t using u where t.id = u.id and t.id = 0             | false
            delete from t using u where t.id = u.id and t.id = 1             | false
            delete from t using u where t.id = u.id and t.id = 2             | true
            select from t, u where t.id = u.id and t.id = 1 for update         | false
            select from t, u where t.id = u.id and t.id = 2 for update         | true
            select from t, u where t.id = u.id and t.id = 2 limit 1 for update | true
            """)
    void plansThatDifferOnlyInOrderAreNamedOnlyForSeveralRows(String statement, boolean expected) {
        List<Boolean> named = closeCallsOnTwoTables();

        run(session, statement);

        assertThat(named).isNotEmpty();
        assertThat(named.contains(true)).isEqualTo(expected);
    }

    @Test
    void aStatementThatFailsAtItsFirstRowIsNamedAndTheNextIsNot() {
        List<Boolean> named = closeCallsOnTwoTables();

        assertThatThrownBy(() -> run(session, "update t set v = 1 / v from u where t.id = u.id and t.id = 2"))
                .hasMessageContaining("division by zero");
        run(session, "select 1");

        assertThat(named).containsExactly(false, true);
    }

    private List<Boolean> closeCallsOnTwoTables() {
        run(session, """
                create table t (id int, v int); insert into t values (1, 0), (2, 0), (2, 1);
                create table u (k int primary key, id int, w int); insert into u values (1, 1), (2, 2), (3, 2)""");
        List<Boolean> named = new ArrayList<>();
        session.choosePlans((plans, closeCall) -> {
            named.add(closeCall);
            return 0;
        });
        return named;
    }

    private List<List<String>> claimsUnderEachPlan(String operator) {
        run(session, "create table chore (id int primary key, taker text); insert into chore values (1), (2), (3)");
        return rowsUnderEachPlan(CLAIM.formatted(operator)).stream().distinct().toList();
    }

    private List<List<String>> rowsUnderEachPlan(String query) {
        return underEachPlan(() -> rows(session, query));
    }

    private List<List<String>> underEachPlan(Supplier<List<String>> work) {
        List<List<String>> results = new ArrayList<>();
        int[] count = {1};
        for (int i = 0; i < count[0]; i++) {
            int number = i;
            session.choosePlans((plans, closeCall) -> {
                count[0] = plans;
                return number;
            });
            run(session, "begin");
            results.add(work.get());
            run(session, "rollback");
        }
        return results;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select count(*) from p join q using (id)",
                "select count(*) from p full join q using (id)",
                "select count(*) from p where not exists (select from q where q.id = p.id)",
                "select count(*) from p where id < 0 or exists (select from q where q.id = p.id)",
                "select count(*) from p where id not in (select id from q)",
                "select count(*) from p, q where p.id = q.id and p.id * 0 = 0 and p.id * 2 * 0 = 0 and q.id * 0 = 0 and q.id * 2 * 0 = 0",
                "merge into p using q on p.id = q.id when matched then delete",
                "delete from p where id * 0 = 0 and id * 2 * 0 = 0 and not exists (select from (select id from q limit 5000) s where s.id = p.id)",
                "delete from p where id * 0 = 0 and id * 2 * 0 = 0 and not exists (select from (select id from q for update) s where s.id = p.id)"
            })
    void aJoinOnEqualityIsNotQuadratic(String query) {
        int rows = 2000;
        run(
                session,
                "create table p as select generate_series(1, " + rows
                        + ") as id; create table q as select 2 * id as id from p");
        long before = charged(Step.SCAN_VISIBLE_ROW) + charged(Step.JOIN_PAIR);

        run(session, query);

        assertThat(charged(Step.SCAN_VISIBLE_ROW) + charged(Step.JOIN_PAIR) - before)
                .isBetween(2L * rows, 100L * rows);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "select from t where n + n + n > 0 | OPERATOR | 20",
                "select from t order by n | HOLD_ROW | 10",
                "select from t order by n | SORT_COMPARISON | 9",
                "select from t group by n | HASH_LOOKUP | 10",
                "select min(n), max(n) from t | AGGREGATE_ROW | 20",
                "select from t a, t b | JOIN_PAIR | 100",
                "merge into t using (select 1) s on true when matched and n + 1 > 6 then update set n = n + n + n + n | OPERATOR | 30"
            })
    void theExecutorChargesItsOwnWork(String query, Step step, long times) {
        run(session, "create table t as select generate_series(1, 10) as n");
        long before = charged(step);

        run(session, query);

        assertThat(charged(step) - before).isEqualTo(times);
    }

    @Test
    void aRowUpdatedOftenIsStillFoundByEarlierCommandsAndAfterARollback() {
        run(
                session,
                "create table t (id int primary key, n int); create function peek() returns int stable language sql as 'select n from t where id = 1'");
        run(
                session,
                "create function bump() returns int language sql as 'update t set n = n + 1 where id = 1 returning n'");
        run(
                session,
                "set enable_seqscan = off; begin; insert into t values (1, 0); select bump() from generate_series(1, 300); savepoint s");

        assertThat(rows(session, "select max(bump()), max(peek()), min(peek()) from generate_series(1, 300)"))
                .containsExactly("600 300 300");
        run(session, "rollback to s");
        assertThat(rows(session, "select bump()")).containsExactly("301");
        run(session, "commit");
    }

    private long charged(Step step) {
        return ((ThreadProc) session.backend().proc()).charged(step);
    }
}
