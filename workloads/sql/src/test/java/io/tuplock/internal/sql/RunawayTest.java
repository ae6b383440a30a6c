package io.tuplock.internal.sql;

import static io.tuplock.internal.sql.TestDatabase.failure;
import static io.tuplock.internal.sql.TestDatabase.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.sql.client.SqlSession;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Work that would take minutes, or all the memory, ends in an error, and the session goes on. */
class RunawayTest {
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '"', textBlock = """
            57014 # select repeat('a', 2000000) like '%' || repeat('a', 1000000) || 'b'
            57014 # select repeat('a', 2000000) ilike '%' || repeat('A', 1000000) || 'b'
            57014 # select repeat('a', 2000000) ~ 'a*a*b'
            57014 # select strpos(repeat('a', 2000000), repeat('a', 1000000) || 'b')
            57014 # select replace(repeat('a', 2000000), repeat('a', 1000000) || 'b', '')
            57014 # select split_part(repeat('a', 2000000), repeat('a', 1000000) || 'b', 1)
            57014 # select ('[' || repeat('0,', 100000) || '1]')::jsonb @> ('[' || repeat('1,', 100000) || '1]')::jsonb
            57014 # do $$ begin loop end loop; end $$
            57014 # do $$ begin loop begin perform 1 / 0; exception when others then null; end; end loop; end $$
            """)
    void aTimeoutEndsIt(String sqlState, String sql) {
        assertEnds(sqlState, "set local statement_timeout = 100; " + sql);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '"', textBlock = """
            54000 # do $$ declare s text := 'a'; begin loop s := s || s; end loop; end $$
            54000 # do $$ declare a int[] := '{1}'; begin loop a := a || a; end loop; end $$
            54001 # do $$ declare j jsonb := '1'; begin loop j := jsonb_build_array(j); end loop; end $$
            54001 # do $$ declare r record; begin r := row(1); loop r := row(r); end loop; end $$
            54001 # select repeat('[', 100000)::jsonb
            """)
    void aLimitEndsIt(String sqlState, String sql) {
        assertEnds(sqlState, sql);
    }

    private static void assertEnds(String sqlState, String sql) {
        try (TestDatabase database = new TestDatabase();
                SqlSession session = database.connect()) {
            assertThat(failure(session, sql).sqlState()).isEqualTo(sqlState);
            assertThat(rows(session, "select 1")).containsExactly("1");
        }
    }
}
