package io.tuplock.internal.verify;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.variant.Commit;
import io.tuplock.variant.Parameters;
import io.tuplock.variant.Policies;
import io.tuplock.variant.Variant;
import io.tuplock.variant.Variants;
import io.tuplock.variant.Waiting;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PolicySearchTest {
    private static final Path EXAMPLES = Path.of(System.getProperty("tuplock.root"), "docs/examples");
    private static final Policies POSTGRES = Policies.postgres();

    private record With(Policies policies, boolean abortsTransactions) implements Variant {
        @Override
        public String name() {
            return "with";
        }

        @Override
        public Policies policies(Parameters given) {
            return policies;
        }
    }

    static Stream<String> shipped() {
        return Stream.concat(
                Variants.builtIn().stream(),
                Stream.of("WakeOne.java", "FreshPage.java")
                        .map(file -> EXAMPLES.resolve(file).toString()));
    }

    /** Between them the scenarios have a queue, a cycle, a reader of a commit, a prune and a full page. */
    @ParameterizedTest
    @MethodSource("shipped")
    void everyShippedVariantPassesAShortSearch(String variant) {
        SearchRequest search =
                SearchRequest.of(Variants.factory(variant)).maxSchedules(1).randomSchedules(12);
        Stream.of("update-read", "deadlock", "two-waiters-commit", "prune-between-waiters")
                .forEach(search::scenario);

        search.run().assertPassed();
    }

    @Test
    void aPolicysTimerExpiresWhileTheHolderCanRunAndEvenJustBeforeTheGrant() {
        Set<String> seen = ConcurrentHashMap.newKeySet();
        Waiting impatient = wait -> {
            if (wait.sleep(1, MILLISECONDS)) {
                seen.add("granted");
            } else {
                seen.add(wait.blockers().isEmpty() ? "expired, then granted" : "expired");
                wait.giveUp();
            }
        };

        search(() -> new With(POSTGRES.withWaiting(impatient), true), "update-update")
                .assertPassed();

        assertThat(seen).containsExactlyInAnyOrder("granted", "expired", "expired, then granted");
    }

    @Test
    void aPolicyThatPollsForEverIsSearchedToTheEnd() {
        Waiting polling = wait -> {
            while (!wait.spin(1, MILLISECONDS)) {
                wait.runtime().count("laps", 1);
            }
        };

        SearchResult result = search(() -> new With(POSTGRES.withWaiting(polling), false), "both-rows");

        result.assertPassed();
        assertThat(result.reports()).allMatch(report -> report.stage().isComplete());
    }

    @Test
    void postgresCommitIsSafeBesideEarlyOnes() {
        Commit writersEarly = steps -> {
            if (steps.ownRecord() != 0) {
                steps.release();
            }
            Commit.POSTGRES.commit(steps);
        };

        search(() -> new With(POSTGRES.withCommit(writersEarly), false), "update-read")
                .assertPassed();
    }

    @Test
    void aPolicyThatAsksForNoAgesAddsNoSchedules() {
        assertThat(search(Variants.factory("slow-page"), "update-update").schedules())
                .isEqualTo(search(Variants.factory("master"), "update-update").schedules());
    }

    @Test
    void aWaiterForATableIsNotLeftBehindAClientThatDoesNotKeepItOut() {
        Policies oneAtATime =
                POSTGRES.withGranting(queue -> queue.grant(queue.waiters().get(0)));

        assertThat(search(() -> new With(oneAtATime, false), "table-lock").verdict())
                .startsWith("FAULT: wait without a reason");
    }

    /** With so few random schedules, none follows the exhaustive search. */
    private static SearchResult search(Supplier<Variant> variant, String scenario) {
        return SearchRequest.of(variant)
                .scenario(scenario)
                .randomSchedules(1)
                .withoutShrinking()
                .run();
    }

    @ParameterizedTest
    @ValueSource(strings = {"update-read", "delete-delete"})
    void theExhaustiveSearchNeedsNoLuckToCatchAnAnswerBeforeTheFlush(String scenario) {
        Supplier<Variant> forgetsReaders = () -> new With(
                POSTGRES.withCommit(steps -> {
                    steps.release();
                    steps.flush(steps.ownRecord());
                }),
                false);

        assertThat(search(forgetsReaders, scenario).verdict()).contains("answered before the flush");
    }
}
