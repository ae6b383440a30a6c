package io.tuplock.internal.verify;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.scenario.Scenario;
import io.tuplock.internal.spec.SpecParser;
import io.tuplock.model.LockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import io.tuplock.variant.Parameters;
import io.tuplock.variant.Policies;
import io.tuplock.variant.RowChange;
import io.tuplock.variant.Variant;
import io.tuplock.variant.Variants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An error needs its cause. The variants declare another order of service, so that master's outcomes are no help. */
class ExcusesTest {
    private interface Wrong extends Variant {
        @Override
        default String name() {
            return "wrong";
        }

        @Override
        default boolean changesQueueOrder() {
            return true;
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"bal - 100", "100 / bal - 1"})
    void anErrorDoesNotHideASkippedRecheck(String value) {
        String spec = """
                setup { CREATE TABLE t (bal int CHECK (bal >= 0)); INSERT INTO t VALUES (100); }
                session a  setup { BEGIN; UPDATE t SET bal = 0; }  step a1 { COMMIT; }
                session b  step b1 { UPDATE t SET bal = VALUE WHERE bal >= 100; }
                """.replace("VALUE ", value + " ");
        Variant trusting = new Wrong() {
            @Override
            public boolean recheck(RowChange row) {
                return true;
            }
        };

        assertThat(verdict(Variants.create("master"), spec)).startsWith("PASSED");
        assertThat(verdict(trusting, spec)).startsWith("FAULT").contains("without testing its WHERE clause");
    }

    @Test
    void repeatableReadDoesNotExplainAWound() {
        Variant wounds = new Wrong() {
            @Override
            public Policies policies(Parameters given) {
                return Policies.postgres().withWaiting(wait -> {
                    wait.blockers().forEach(wait::abort);
                    wait.sleep();
                });
            }
        };

        assertThat(verdict(wounds, """
                setup { CREATE TABLE t (n int); INSERT INTO t VALUES (0); }
                session a  setup { BEGIN ISOLATION LEVEL REPEATABLE READ; UPDATE t SET n = 1; }  step a1 { TABLE t; }
                session b  step b1 { UPDATE t SET n = 2; }
                """)).startsWith("FAULT").contains("does not declare abortsTransactions");
    }

    @Test
    void aDeclaredAbortNeedsARival() {
        Variant quits = new Wrong() {
            @Override
            public boolean abortsTransactions() {
                return true;
            }

            @Override
            public void beforeWrite(RowChange row) {
                throw new TuplockException(SqlState.SERIALIZATION_FAILURE, "gave up");
            }
        };

        assertThat(verdict(quits, """
                setup { CREATE TABLE t (n int); INSERT INTO t VALUES (0); }
                session a  step a1 { UPDATE t SET n = 1; }
                """)).startsWith("FAULT").contains("has met no rival");
    }

    @Test
    void aWaiterForAReleasedSavepointWaitsForTheWholeTransaction() {
        String verdict = verdict(Variants.create("master"), """
                        setup { CREATE TABLE t (k int PRIMARY KEY, n int); INSERT INTO t VALUES (1, 0); }
                        session a  setup { BEGIN; SAVEPOINT p; SAVEPOINT q; UPDATE t SET n = 1; RELEASE q; }
                        step a1 { ROLLBACK TO p; }  step a2 { UPDATE t SET n = 3; }
                        session b  step b1 { UPDATE t SET n = 2; }
                        """);

        assertThat(verdict).startsWith("PASSED");
    }

    /** The second change of b queues at the old version, behind c, who waits for d, who waits for b. */
    @ParameterizedTest
    @CsvSource({"master, DELETE FROM t", "master, UPDATE t SET n = 3", "combined, UPDATE t SET n = 3"})
    void theHolderOfALaterVersionMayQueueAtTheOneThatItScanned(String variant, String change) {
        String verdict = verdict(Variants.create(variant), 300, """
                        setup { CREATE TABLE t (k int PRIMARY KEY, n int); INSERT INTO t VALUES (1, 0); }
                        session a  setup { BEGIN; UPDATE t SET n = 1; }  step a1 { COMMIT; }
                        session b  step b1 {
                          WITH own AS (UPDATE t SET n = 2 RETURNING k) CHANGE WHERE (SELECT count(*) FROM own) > 0;
                        }
                        session c  step c1 { DELETE FROM t; }
                        session d  setup { BEGIN; SELECT FROM t FOR KEY SHARE; }  step d1 { UPDATE t SET n = 4; COMMIT; }
                        """.replace("CHANGE", change));

        assertThat(verdict).startsWith("PASSED");
    }

    /** In the first case b holds the version that it scans, and in the second nobody locks that any more. */
    @ParameterizedTest
    @ValueSource(strings = {"""
                session a  setup { BEGIN; SELECT FROM t FOR KEY SHARE; }  step a1 { COMMIT; }
                session b  setup { BEGIN; UPDATE t SET n = 1; }  step b1 { UPDATE t SET n = 2; COMMIT; }
                """, """
                session a  setup { BEGIN; UPDATE t SET n = 1; }  step a1 { SELECT pg_advisory_xact_lock(1); COMMIT; }
                session b  setup { SELECT pg_advisory_lock(1); }  step b1 {
                  WITH own AS (UPDATE t SET n = 2 WHERE n > 0 OR pg_advisory_unlock(1) RETURNING k)
                  UPDATE t SET n = 3 WHERE (SELECT count(*) FROM own) > 0;
                }
                """})
    void noOtherHolderMayQueueBehindItsWaiter(String sessions) {
        Variant oneAtATime = new Wrong() {
            @Override
            public void beforeWrite(RowChange row) {
                if (!row.wasLocked()) {
                    row.runtime().lock(1, LockMode.EXCLUSIVE);
                }
            }

            @Override
            public void afterRow(RowChange row) {
                row.runtime().unlock(1, LockMode.EXCLUSIVE);
            }
        };

        assertThat(verdict(oneAtATime, """
                        setup { CREATE TABLE t (k int PRIMARY KEY, n int); INSERT INTO t VALUES (1, 0); }
                        session c  step c1 { UPDATE t SET n = 4; }
                        """ + sessions)).contains("FAULT", "no cycle of sessions");
    }

    private static String verdict(Variant variant, String spec) {
        return verdict(variant, 1, spec);
    }

    private static String verdict(Variant variant, int randomSchedules, String spec) {
        return SearchRequest.of(() -> variant)
                .scenarios(Scenario.of("x", Scenario.Language.SQL, SpecParser.parse("x", spec)))
                .randomSchedules(randomSchedules)
                .withoutShrinking()
                .run()
                .verdict();
    }
}
