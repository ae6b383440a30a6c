package io.tuplock.internal.verify;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.scenario.Scenario;
import io.tuplock.internal.spec.SpecParser;
import io.tuplock.variant.Variants;
import org.junit.jupiter.api.Test;

class OtherPlansTest {
    /** PostgreSQL reads this table through a bitmap, which meets row 1 first; but after ANALYZE it meets row 2 first. */
    private static final String BATCHES = """
            setup { CREATE TABLE t (id int PRIMARY KEY, n int); INSERT INTO t VALUES (1), (2); }
            setup { UPDATE t SET n = 0 WHERE id = 1; }
            session a  step a1 { UPDATE t SET n = 1 WHERE id IN (1, 2); }
            session b  step b1 { DELETE FROM t WHERE id IN (1, 2); }
            """;

    @Test
    void aDeadlockThatNeedsASequentialScanIsFoundAndReplays() {
        Finding found = SearchRequest.of("master")
                .scenarios(Scenario.of("x", Scenario.Language.SQL, SpecParser.parse("x", BATCHES)))
                .find("deadlock")
                .withoutShrinking()
                .run()
                .counterexample()
                .orElseThrow()
                .finding();
        Finding read = ScheduleFile.parse("f", new ScheduleFile("master", found).format())
                .finding();

        Replay replay = Replay.of(read, Variants.factory("master"));

        assertThat(replay.exact()).isTrue();
        assertThat(replay.fault()).contains(found.fault());
        assertThat(replay.story())
                .contains("In a, a statement runs by a plan that is not the cheapest", "deadlock detected");
    }
}
