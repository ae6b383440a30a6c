package io.tuplock.internal.scenario;

import static io.tuplock.internal.scenario.BuiltInScenarios.scenario;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.explore.Grain;
import io.tuplock.internal.explore.Schedule;
import io.tuplock.internal.explore.Strategy;
import io.tuplock.internal.explore.TreeSearch;
import io.tuplock.internal.spec.Spec;
import io.tuplock.internal.spec.SpecParser;
import io.tuplock.model.Counters;
import io.tuplock.variant.Variants;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScenarioSearchTest {
    private static final Path COUNTS = Path.of(System.getProperty("tuplock.root"), "conformance/variant-counts");

    @Test
    void onTheEngineTheReducedSearchReachesWhatBruteForceDoes() {
        Scenario scenario = scenario("tiny", Layout.SCANNED, "begin, update 1 | commit", "read 1");

        assertThat(outcomesWithCounts(scenario, TreeSearch.reduced(TreeSearch.UNBOUNDED)))
                .hasSizeGreaterThan(1)
                .isEqualTo(outcomesWithCounts(scenario, TreeSearch.bruteForce(TreeSearch.UNBOUNDED)));
    }

    @Test
    void shrinkingTriesASessionWithoutItsSetup() {
        Scenario scenario = new Scenario(
                "idle",
                Scenario.Language.ACTIONS,
                SpecParser.parse("idle", "setup { keyed } session a setup { for-key-share 1 } step a1 { update 1 }"));

        assertThat(scenario.smaller())
                .singleElement()
                .satisfies(smaller ->
                        assertThat(smaller.spec().sessions().get(0).setup()).isEmpty());
    }

    @Test
    void soItDoesUnderABound() {
        Scenario scenario = BuiltInScenarios.named("two-waiters-commit");

        assertThat(outcomesWithCounts(scenario, TreeSearch.reduced(1)))
                .hasSizeGreaterThan(5)
                .isEqualTo(outcomesWithCounts(scenario, TreeSearch.bruteForce(1)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"master", "no-refetch", "lock-in-update", "combined"})
    void theSearchReachesEveryRaceThatPostgresWasSeenToHave(String variant) throws IOException {
        List<List<String>> csv = Files.readAllLines(COUNTS.resolve("two-waiters-commit.outcomes.csv")).stream()
                .map(line -> List.of(line.split(",", -1)))
                .toList();
        List<String> counters = csv.get(0).subList(4, csv.get(0).size());
        Set<List<List<String>>> wanted = new HashSet<>(csv.stream()
                .filter(row -> row.get(0).equals(variant))
                .collect(Collectors.groupingBy(
                        row -> row.get(1), Collectors.mapping(row -> row.subList(4, row.size()), Collectors.toList())))
                .values());
        assertThat(wanted).hasSizeGreaterThan(3);

        for (int bound = 2; bound <= 3 && !wanted.isEmpty(); bound++) {
            sweep(BuiltInScenarios.named("two-waiters-commit"), variant, TreeSearch.reduced(bound), run -> {
                wanted.remove(run.counters().stream()
                        .skip(1)
                        .map(waiter -> columns(waiter, counters))
                        .toList());
                return !wanted.isEmpty();
            });
        }

        assertThat(wanted).isEmpty();
    }

    @Test
    void everyBuiltInScenarioRunsAsTheSqlThatItIsShownAs() {
        for (Scenario scenario : BuiltInScenarios.all().stream()
                .filter(each -> each.language() == Scenario.Language.ACTIONS && !each.mayCancel())
                .toList()) {
            Scenario inSql = new Scenario(scenario.name(), Scenario.Language.SQL, onIndexes(scenario.inSql()));

            assertThat(work(inSql)).as(scenario.name()).isEqualTo(work(scenario));
        }
    }

    @Test
    void permutationsThatRunTheSameStepsAreOneScenario() {
        List<Scenario> scenarios = Scenario.of("x", Scenario.Language.SQL, SpecParser.parse("x", """
                session a  step a1 { BEGIN; }  step ac { COMMIT; }  step ar { ROLLBACK; }
                session b  step b1 { SELECT now(), random(); }
                permutation a1 b1 ac
                permutation b1 a1 ac
                permutation a1 ar b1 b1
                """));

        assertThat(scenarios).extracting(Scenario::name).containsExactly("x-1", "x-3");
        assertThat(scenarios).extracting(Scenario::steps).containsExactly(3, 4);
        assertThat(calmRun(scenarios.get(1)).outcome())
                .isPresent()
                .isEqualTo(calmRun(scenarios.get(1)).outcome());
    }

    @Test
    void theCoarseGrainReachesEveryOutcomeThatTheFineOneDoes() {
        for (String name : List.of("nowait", "skip-locked", "share-upgrade", "lock-timeout", "key-change-key-share")) {
            Scenario scenario = BuiltInScenarios.named(name);
            assertThat(outcomes(scenario, Grain.COARSE)).as(name).isEqualTo(outcomes(scenario, Grain.FINE));
        }
    }

    @Test
    void aTimeoutRacesWithAHolderThatCanStillRun() {
        assertThat(outcomes(BuiltInScenarios.named("lock-timeout"), Grain.COARSE))
                .anyMatch(outcome -> outcome.contains("lock timeout"))
                .anyMatch(outcome -> !outcome.contains("lock timeout"));
    }

    @Test
    void theEndOfATransactionDoesToSqlsOwnStateWhatItDoesOutsideASearch() {
        Spec spec = SpecParser.parse("x", """
                session a
                step a1 { BEGIN; SET LOCAL lock_timeout = 7; CREATE TABLE kept (k int); COMMIT; }
                step a2 { BEGIN; CREATE TABLE undone (k int); ROLLBACK; }
                step a3 { SHOW lock_timeout; }
                """);

        assertThat(calmRun(new Scenario("x", Scenario.Language.SQL, spec))
                        .outcome()
                        .orElseThrow())
                .contains("SHOW [0]", "kept")
                .doesNotContain("undone");
    }

    /** An action always takes the index, but SQL scans a small table once VACUUM has counted it. */
    private static Spec onIndexes(Spec spec) {
        List<Spec.Session> sessions = spec.sessions().stream()
                .map(session -> new Spec.Session(
                        session.name(),
                        Optional.of("BEGIN; SET enable_seqscan = off; COMMIT; "
                                + session.setup().orElse("")),
                        session.steps(),
                        session.teardown()))
                .toList();
        return new Spec(spec.setup(), spec.teardown(), sessions, List.of());
    }

    private static Set<String> outcomes(Scenario scenario, Grain grain) {
        Set<String> outcomes = new HashSet<>();
        sweep(scenario, "master", TreeSearch.reduced(TreeSearch.UNBOUNDED, grain), run -> {
            run.outcome().ifPresent(outcomes::add);
            return true;
        });
        return outcomes;
    }

    /** SQL's VACUUM takes a transaction more than the library's, so commits are left out. */
    private static List<List<String>> work(Scenario scenario) {
        List<String> names = Counters.ZERO.asMap().keySet().stream()
                .filter(name -> !name.equals("commits"))
                .toList();
        return calmRun(scenario).counters().stream()
                .map(session -> columns(session, names))
                .toList();
    }

    private static Execution calmRun(Scenario scenario) {
        return Execution.run(
                scenario, Variants.create("master"), new Schedule(List.of()).replay(), Execution.Observer.NONE);
    }

    private static List<String> columns(Counters counted, List<String> names) {
        Map<String, Long> all = counted.asMap();
        return names.stream().map(name -> all.get(name).toString()).toList();
    }

    /** The counters tell apart many more schedules than clients can. */
    private static Set<String> outcomesWithCounts(Scenario scenario, Strategy search) {
        Set<String> outcomes = new HashSet<>();
        sweep(scenario, "master", search, run -> {
            run.outcome().ifPresent(outcome -> outcomes.add(outcome + run.counters()));
            return true;
        });
        return outcomes;
    }

    private static void sweep(Scenario scenario, String variant, Strategy search, Predicate<Execution> goOn) {
        Execution run;
        do {
            run = Execution.run(scenario, Variants.create(variant), search, Execution.Observer.NONE);
            if (run.fault().isPresent()) {
                throw new AssertionError(scenario.name() + " under " + variant + ": "
                        + run.fault().get());
            }
        } while (goOn.test(run) && search.advance(run.runtime()));
    }
}
