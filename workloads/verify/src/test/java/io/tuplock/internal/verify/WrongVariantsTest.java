package io.tuplock.internal.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tuplock.internal.scenario.Execution;
import io.tuplock.internal.scenario.Scenario;
import io.tuplock.internal.spec.Spec;
import io.tuplock.internal.spec.SpecParser;
import io.tuplock.model.LockMode;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TmResult;
import io.tuplock.model.TuplockException;
import io.tuplock.variant.RowChange;
import io.tuplock.variant.RowQueue;
import io.tuplock.variant.Variant;
import io.tuplock.variant.VariantState;
import io.tuplock.variant.Variants;
import io.tuplock.variant.VersionCursor;
import io.tuplock.variant.VersionCursor.Fetched;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WrongVariantsTest {
    private static final Path EXAMPLES = Path.of(System.getProperty("tuplock.root"), "docs/examples");

    private interface Wrong extends Variant {
        @Override
        default String name() {
            return "wrong";
        }
    }

    @ParameterizedTest
    @CsvSource({
        "BrokenRecheck.java, failed-recheck, without testing its WHERE clause",
        "BrokenReturning.java, delete-returning, as the old row",
        "BrokenChainWalk.java, chain, lost update",
        "BrokenEarlyRelease.java, update-read, before the log held a commit whose effects it saw"
    })
    void theShippedExamples(String file, String scenario, String fault) {
        assertThat(Catch.fault(Variants.factory(EXAMPLES.resolve(file).toString()), scenario))
                .contains(fault);
    }

    @Test
    void theLastVersionIsNotLocked() {
        assertThat(Catch.fault(
                        onConflict(row -> {
                            row.advance();
                            row.read();
                            return TmResult.OK;
                        }),
                        "failed-recheck"))
                .contains("holds no lock");
    }

    @Test
    void theSlotIsReusedAcrossRows() {
        Variant master = Variants.create("master");

        assertThat(Catch.fault(
                        onConflict(row -> row.isSlotFilled() ? TmResult.OK : master.onConflict(row)), "both-rows"))
                .startsWith("wrong row");
    }

    @Test
    void theLockModeIsTooWeak() {
        Variant weak = new Wrong() {
            @Override
            public TmResult lockLastVersion(VersionCursor cursor) {
                TmResult result = cursor.lock(RowLockMode.SHARE);
                return result == TmResult.UPDATED ? followChain(cursor) : result;
            }
        };

        assertThat(Catch.fault(() -> weak, "for-update-update")).contains("holds only SHARE");
    }

    @Test
    void aLockIsRememberedPastItsSavepoint() {
        VariantState<Set<Long>> held = new VariantState<>("held", HashSet::new);
        Variant remembers = new Wrong() {
            @Override
            public TmResult lockLastVersion(VersionCursor cursor) {
                if (cursor.runtime().local(held).add(cursor.tid())) {
                    return Wrong.super.lockLastVersion(cursor);
                }
                cursor.read();
                return TmResult.OK;
            }
        };

        assertThat(Catch.fault(() -> remembers, "for-update-again")).contains("holds no lock");
    }

    @Test
    void aLockIsKeptTooLong() {
        Variant greedy = new Wrong() {
            @Override
            public void beforeWrite(RowChange row) {
                row.runtime().lock(1, LockMode.EXCLUSIVE);
            }
        };

        assertThat(Catch.fault(() -> greedy, "savepoint-rollback")).startsWith("error without a reason");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anAbortIsAFaultUnlessItIsDeclared(boolean declared) {
        Variant givesUp = new Wrong() {
            @Override
            public boolean changesQueueOrder() {
                return true;
            }

            @Override
            public boolean abortsTransactions() {
                return declared;
            }

            @Override
            public TmResult onConflict(RowChange row) {
                throw new TuplockException(SqlState.SERIALIZATION_FAILURE, "gave up");
            }
        };

        assertThat(SearchRequest.of(() -> givesUp)
                        .scenario("update-update")
                        .run()
                        .verdict())
                .contains(declared ? "aborts transactions on purpose" : "does not declare abortsTransactions")
                .startsWith(declared ? "PASSED" : "FAULT");
    }

    @Test
    void theLockModeIsTooStrong() {
        assertThat(Catch.fault(
                        onConflict(row -> {
                            row.advance();
                            return row.lock(RowLockMode.EXCLUSIVE);
                        }),
                        "both-rows"))
                .startsWith("row locked too strongly");
    }

    @Test
    void aTimeoutIsSwallowed() {
        Variant deaf = new Wrong() {
            @Override
            public TmResult lockLastVersion(VersionCursor cursor) {
                try {
                    return Wrong.super.lockLastVersion(cursor);
                } catch (TuplockException e) {
                    return TmResult.DELETED;
                }
            }
        };

        assertThat(Catch.fault(() -> deaf, "lock-timeout")).contains("went on after the error");
    }

    @Test
    void aFaultThatNeedsALongChainIsFoundInAGeneratedProgram() {
        Variant impatient = new Wrong() {
            @Override
            public TmResult followChain(VersionCursor cursor) {
                for (int hops = 0; hops < 6; hops++) {
                    if (!cursor.advance() || cursor.fetch() == Fetched.MISSING) {
                        return TmResult.DELETED;
                    }
                    TmResult result = cursor.lock(cursor.mode());
                    if (result != TmResult.UPDATED) {
                        return result;
                    }
                }
                return TmResult.DELETED;
            }
        };

        assertThat(SearchRequest.of(() -> impatient)
                        .scenario("generated")
                        .withoutShrinking()
                        .run()
                        .verdict())
                .startsWith("FAULT");
    }

    @Test
    void usersSqlIsJudgedWhateverTheVariantDeclaresAndHoweverManySessionsItHas() {
        Spec spec = SpecParser.parse("x", """
                setup { CREATE TABLE t (n int); INSERT INTO t VALUES (0); }
                session a  step a1 { UPDATE t SET n = n + 1; }
                session b  step b1 { UPDATE t SET n = n + 10; }
                session c  step c1 { SELECT 1; }
                """);
        Variant drops = new Wrong() {
            @Override
            public boolean changesQueueOrder() {
                return true;
            }

            @Override
            public TmResult onConflict(RowChange row) {
                return TmResult.DELETED;
            }
        };
        SearchRequest search = SearchRequest.of(() -> drops).scenarios(Scenario.of("x", Scenario.Language.SQL, spec));

        assertThatThrownBy(() -> search.run().assertPassed())
                .hasMessageContainingAll("2 sessions", "FAULT: lost update");
    }

    @Test
    void waitersAreServedInAnotherOrderThatIsNotDeclared() {
        Variant unqueued = new Wrong() {
            @Override
            public void takeTurn(RowQueue queue) {}
        };

        assertThat(Catch.fault(() -> unqueued, "two-waiters-rollback")).startsWith("served out of turn");
    }

    @Test
    void aChangeByTheStatementsOwnFunctionIsHidden() {
        String spec = """
                setup { CREATE TABLE t (n int); INSERT INTO t VALUES (0);
                        CREATE FUNCTION bump() RETURNS int LANGUAGE sql AS 'UPDATE t SET n = 5 RETURNING n'; }
                session a  step a1 { UPDATE t SET n = 1; }
                session b  step b1 { UPDATE t SET n = bump(); }
                """;
        Variant master = Variants.create("master");
        Supplier<Variant> hides = onConflict(row -> {
            TmResult result = master.onConflict(row);
            return result == TmResult.SELF_MODIFIED ? TmResult.DELETED : result;
        });

        assertThat(verdict(() -> master, spec)).startsWith("PASSED");
        assertThat(verdict(hides, spec)).startsWith("FAULT").contains("hides 27000");
    }

    @Test
    void aDeadlockThatIsSeenWithoutQueueingHasItsReason() {
        assertThat(verdict(Variants.factory("master"), """
                setup { CREATE TABLE t (n int); }
                session a  setup { BEGIN; LOCK t IN SHARE MODE; }  step a1 { LOCK t; }
                session b  setup { BEGIN; LOCK t IN SHARE MODE; }  step b1 { LOCK t; }
                """)).startsWith("PASSED");
    }

    @Test
    void soHasThatOfAnUpgradeWhichQueuesBecauseASharerJoinedMeanwhile() {
        Finding found = ScheduleFile.parse("f", """
                # tuplock schedule, format 1
                # variant: combined
                # scenario: generated
                # language: actions
                # fault: wrong-error
                # evidence: none
                # turns: 1x7 2x26 3x19 1x21

                setup { crowded }
                session s1  setup { begin, for-key-share 2 }  step s1a { for-update 2 }
                session s2  step s2a { for-key-share 2 }
                session s3  step s3a { rekey 2 }
                """).finding();
        Execution run = JobRunner.replay(
                found.scenario(), Variants.factory("combined"), found.schedule(), Execution.Observer.NONE);

        assertThat(run.fault()).isEmpty();
        assertThat(run.outcome().orElseThrow()).contains("deadlock detected");
    }

    @Test
    void aRaceOnTheVariantsOwnStateIsSearchedToo() {
        VariantState<int[]> writes = new VariantState<>("writes", () -> new int[1]);
        Variant racy = new Wrong() {
            @Override
            public void beforeWrite(RowChange row) {
                int before = row.runtime().shared(writes, count -> count[0]);
                if (row.runtime().shared(writes, count -> count[0]++) != before) {
                    throw new IllegalStateException("overtaken");
                }
            }
        };

        assertThat(Catch.fault(() -> racy, "update-update")).contains("internal error", "overtaken");
    }

    @Test
    void waitingUnderTheVariantsLatchIsRefused() {
        VariantState<Object> state = new VariantState<>("state", Object::new);

        assertThat(Catch.fault(
                        onConflict(row -> row.runtime().shared(state, unused -> row.lock(row.mode()))),
                        "update-update"))
                .contains("must not wait");
    }

    @Test
    void stateThatOutlivesTheDatabaseIsNoticed() {
        AtomicInteger conflicts = new AtomicInteger();
        Variant master = Variants.create("master");
        Supplier<Variant> moody = onConflict(
                row -> conflicts.incrementAndGet() % 2 == 1 ? master.onConflict(row) : master.followChain(row));

        assertThat(SearchRequest.of(moody)
                        .scenario("update-update")
                        .withoutShrinking()
                        .run()
                        .verdict())
                .startsWith("FAULT: not the same twice");
    }

    private static String verdict(Supplier<Variant> variant, String spec) {
        return SearchRequest.of(variant)
                .scenarios(Scenario.of("x", Scenario.Language.SQL, SpecParser.parse("x", spec)))
                .randomSchedules(1)
                .withoutShrinking()
                .run()
                .verdict();
    }

    private static Supplier<Variant> onConflict(Function<RowChange, TmResult> body) {
        return () -> new Wrong() {
            @Override
            public TmResult onConflict(RowChange row) {
                return body.apply(row);
            }
        };
    }
}
