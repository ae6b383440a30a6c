package io.tuplock.internal.sql;

import static io.tuplock.internal.sql.TestDatabase.run;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.model.Counter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoggedTablesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            create table t (n int)                                                      | insert into t values (1) | 1
            create unlogged table t (n int primary key)                                 | insert into t values (1) | 0
            create table t as select 1 as n                                             | update t set n = 2       | 1
            create unlogged table t as select 1 as n                                    | update t set n = 2       | 0
            create table t as select 1 as n                                             | select * from t          | 0
            create table t as select 1 as n                                             | update t set n = 2 where n = 0 | 0
            create unlogged table t (n int); truncate t; alter table t set (fillfactor = 50) | insert into t values (1) | 0
            create table t (n int) partition by list (n); create unlogged table p partition of t default | insert into t values (1) | 0
            create unlogged table t (n int)                                             | drop table t             | 1
            create table t (n int); set synchronous_commit = false                      | insert into t values (1) | 0
            create table t (n int); set synchronous_commit = local                      | insert into t values (1) | 1
            create table t (n int) | begin; insert into t values (1); set local synchronous_commit = off; commit   | 0
            create table t (n int); set local synchronous_commit = off                  | insert into t values (1) | 1
            """)
    void aCommitIsFlushedIfItLoggedAChange(String setUp, String statement, long flushes) {
        try (TestDatabase database = new TestDatabase();
                SqlSession session = database.connect()) {
            run(session, setUp);
            long before = database.engine.counters().get(Counter.WAL_FLUSHES);
            run(session, statement);

            assertThat(database.engine.counters().get(Counter.WAL_FLUSHES) - before)
                    .isEqualTo(flushes);
        }
    }
}
