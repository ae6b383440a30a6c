package io.tuplock.internal.verify;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.scenario.BuiltInScenarios;
import io.tuplock.internal.scenario.Fault;
import io.tuplock.model.LockMode;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TmResult;
import io.tuplock.model.TuplockException;
import io.tuplock.variant.RowChange;
import io.tuplock.variant.Variant;
import io.tuplock.variant.VariantState;
import io.tuplock.variant.Variants;
import io.tuplock.variant.VersionCursor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
        "BrokenRecheck.java, failed-recheck, fails its WHERE clause",
        "BrokenReturning.java, delete-returning, s2 got row 1 at version 101",
        "BrokenChainWalk.java, chain, row that nobody deleted is missing"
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
                .contains("must keep a lock", "holds no lock");
    }

    @Test
    void theSlotIsReusedAcrossRows() {
        Variant master = Variants.create("master");

        assertThat(Catch.fault(
                        onConflict(row -> row.isSlotFilled() ? TmResult.OK : master.onConflict(row)), "both-rows"))
                .startsWith("no end");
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
    void aLockThatIsKeptTooLongGivesADeadlockThatMasterLacks() {
        Variant greedy = new Wrong() {
            @Override
            public void beforeWrite(RowChange row) {
                row.runtime().lock(1, LockMode.EXCLUSIVE);
            }
        };

        assertThat(Catch.fault(() -> greedy, "savepoint-rollback"))
                .contains("outcome that master lacks", "deadlock detected");
    }

    @Test
    void aVariantThatChangesQueueOrderOnlyHasSuchOutcomesListed() {
        Variant givesUp = new Wrong() {
            @Override
            public boolean changesQueueOrder() {
                return true;
            }

            @Override
            public TmResult onConflict(RowChange row) {
                throw new TuplockException(SqlState.SERIALIZATION_FAILURE, "gave up");
            }
        };
        List<Report> reports = new ArrayList<>();

        try (Verifier verifier = new Verifier(() -> givesUp, Depth.DEFAULT)) {
            assertThat(verifier.verify(List.of(BuiltInScenarios.named("update-update")), reports::add))
                    .isEmpty();
        }
        assertThat(reports.get(0).notUnderMaster()).hasSize(2).allMatch(outcome -> outcome.contains("gave up"));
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

        try (Verifier verifier = new Verifier(moody, Depth.DEFAULT)) {
            assertThat(verifier.verify(List.of(BuiltInScenarios.named("update-update")), report -> {}))
                    .hasValueSatisfying(
                            found -> assertThat(found.fault().kind()).isEqualTo(Fault.Kind.UNREPEATABLE));
        }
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
