package researcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tuplock.lab.FailingSchedule;
import io.tuplock.lab.ScenarioOutcome;
import io.tuplock.lab.Search;
import io.tuplock.lab.SearchOutcome;
import org.junit.jupiter.api.Test;

class SearchTest {
    private static final String DOUBLE_OR_ADD = """
            setup { CREATE TABLE t (n int); INSERT INTO t VALUES (1) }
            session a
            step double { UPDATE t SET n = n * 2 }
            session b
            step add { UPDATE t SET n = n + 1 }
            """;

    private final Search search = Search.of("combined").randomSchedules(10).spec("order", DOUBLE_OR_ADD);

    @Test
    void aSpecIsSearchedCompletely() {
        SearchOutcome outcome = search.run().assertPassed();

        ScenarioOutcome scenario = outcome.scenarios().get(0);
        assertThat(scenario.isComplete()).isTrue();
        assertThat(scenario.outcomes()).hasSize(2);
        assertThat(outcome.schedules()).isEqualTo(scenario.schedules());
        assertThat(outcome.toString()).contains(scenario.toString()).endsWith(outcome.verdict());
    }

    @Test
    void aQuestionIsAnsweredWithASchedule() {
        FailingSchedule found =
                search.check("SELECT n = 3 FROM t").run().failure().orElseThrow();

        assertThat(found.isAnswer()).isTrue();
        assertThat(found.spec().orElseThrow()).containsPattern("permutation \"?add\"? \"?double");
        assertThat(found.scheduleFile("combined")).contains("# check1: SELECT n = 3 FROM t");
        assertThat(search.find("deadlock").run().passed())
                .as("the check did not stay")
                .isTrue();
    }

    @Test
    void aWrongVariantFails() {
        SearchOutcome outcome =
                Search.of(Forgetful::new).scenario("update-update").run();

        assertThat(outcome.failure().orElseThrow().kind()).isEqualTo("lost update");
        assertThat(outcome.scenarios().get(0).isComplete()).isFalse();
        assertThatThrownBy(outcome::assertPassed)
                .hasMessageContaining(outcome.failure().orElseThrow().columns());
    }
}
