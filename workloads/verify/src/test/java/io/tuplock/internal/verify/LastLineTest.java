package io.tuplock.internal.verify;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.scenario.Scenario;
import io.tuplock.internal.spec.SpecParser;
import io.tuplock.model.TmResult;
import io.tuplock.variant.RowChange;
import io.tuplock.variant.Variant;
import io.tuplock.variant.Variants;
import io.tuplock.variant.VersionCursor;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The verdict claims what the search did, and no more. */
class LastLineTest {
    private static final String TABLE =
            "setup { CREATE TABLE t (k int, n int); INSERT INTO t VALUES (1, 0), (2, 0); }\n";
    private static final String ONE_UPDATE = "session a  step a1 { UPDATE t SET n = 1 WHERE k = 1; }";
    private static final Supplier<Variant> MASTER = Variants.factory("master");

    private interface Mine extends Variant {
        @Override
        default String name() {
            return "mine";
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " permutation a1"})
    void aTeardownThatCommitsTakesEffectBeforeTheCheck(String permutation) {
        String session = "session a  setup { BEGIN; }  step a1 { UPDATE t SET n = -1; }  teardown { commit; }";

        assertThat(search(MASTER, session + permutation)
                        .check("SELECT n >= 0 FROM t")
                        .run()
                        .verdict())
                .startsWith("FOUND");
    }

    @Test
    void anErrorOfEveryScheduleIsNamed() {
        String always = "session b  step b1 { UPDATE t SET n = 1 / (n - n); }";
        String sometimes = "session b  step b1 { SELECT 1 / n FROM t WHERE k = 1; }";

        assertThat(search(MASTER, ONE_UPDATE + always).find("deadlock").run().verdict())
                .contains("no session got 40P01", "b got 22012 (division by zero)");
        assertThat(search(MASTER, ONE_UPDATE + sometimes).run().verdict()).doesNotContain("22012");
    }

    @Test
    void anotherPruningPolicyMayGiveRowsInAnotherOrder() {
        SearchResult result = search(Variants.factory("eager-prune"), """
                session a
                step a1 { UPDATE t SET n = 1 WHERE k = 1; }
                step a2 { UPDATE t SET n = 2 WHERE k = 1; }
                step a3 { UPDATE t SET n = 3 WHERE k = 2; }
                step a4 { SELECT * FROM t; }
                """).run();

        assertThat(result.verdict()).startsWith("PASSED").contains("that master can give 1 of the outcomes");
    }

    @Test
    void branchesThatWereNotMeasuredAreNotShown() {
        assertThat(search(() -> new Mine() {}, ONE_UPDATE).run().verdict()).containsPattern("Not shown.*every branch");
        assertThat(search(MASTER, ONE_UPDATE).run().verdict()).doesNotContain("branch", "random numbers");
    }

    @Test
    void randomNumbersVaryWithTheSeedAndTheProgram() {
        Set<Long> drawn = ConcurrentHashMap.newKeySet();
        Variant draws = new Mine() {
            @Override
            public void beforeWrite(RowChange row) {
                drawn.add(row.runtime().random().nextLong());
            }
        };

        assertThat(search(() -> draws, ONE_UPDATE).run().verdict()).containsPattern("Not shown.*random numbers");
        search(() -> draws, ONE_UPDATE).seed(2).run();
        assertThat(drawn).hasSize(2);
    }

    @Test
    void aFaultThatNeedsARareNumberIsFoundAndReplays() {
        Variant unlucky = new Mine() {
            @Override
            public void beforeWrite(RowChange row) {
                if (row.runtime().random().nextInt(20) == 0) {
                    throw new IllegalStateException("unlucky");
                }
            }
        };
        Finding found = SearchRequest.of(() -> unlucky)
                .scenario("generated")
                .withoutShrinking()
                .run()
                .counterexample()
                .orElseThrow()
                .finding();
        Finding read =
                ScheduleFile.parse("f", new ScheduleFile("v", found).format()).finding();

        assertThat(read.scenario().premises().seed()).isNotEqualTo(1);
        assertThat(Replay.of(read, () -> unlucky).fault()).contains(found.fault());
    }

    @Test
    void tooManyPlansAreNotTakenForTooManySchedules() {
        SearchRequest search = search(
                MASTER,
                "setup { CREATE TABLE u (k int PRIMARY KEY, n int); INSERT INTO u TABLE t; }" + " session a  step a1 { "
                        + "UPDATE u SET n = 1 WHERE k IN (1, 2);".repeat(6) + " }");
        SearchResult result = search.run();

        assertThat(new ReportText(search.scenarios(), search.depth())
                        .line(result.reports().get(0)))
                .contains("combinations of plans")
                .doesNotContain("--max-schedules");
        assertThat(result.verdict()).containsPattern("Not shown.*combinations of plans");
    }

    @Test
    void theLockBeforeATriggerIsSearched() {
        Variant forgetsTriggers = new Mine() {
            @Override
            public TmResult lockLastVersion(VersionCursor cursor) {
                TmResult result = cursor.lock(cursor.mode());
                return result == TmResult.UPDATED ? TmResult.DELETED : result;
            }

            @Override
            public TmResult onConflict(RowChange row) {
                return followChain(row);
            }
        };

        assertThat(Catch.fault(() -> forgetsTriggers, "trigger-update")).startsWith("lost update");
    }

    private static SearchRequest search(Supplier<Variant> variant, String sessions) {
        return SearchRequest.of(variant)
                .scenarios(Scenario.of("x", Scenario.Language.SQL, SpecParser.parse("x", TABLE + sessions)))
                .randomSchedules(1)
                .withoutShrinking();
    }
}
