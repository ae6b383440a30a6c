package io.tuplock.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.results.MadeUp;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results.Group;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConflictWarningTest {
    @Test
    void aQuietWorkloadHasTooFewConflicts() {
        assertThat(warnings(0, 0)).contains("None of the updates met a conflict: too few");
    }

    @Test
    void waitsWithoutConflictsAreExplained() {
        assertThat(warnings(0, 90)).contains("SELECT ... FOR UPDATE").doesNotContain("too few");
    }

    @Test
    void enoughConflictsNeedNoWarning() {
        assertThat(warnings(25, 90)).doesNotContain("conflict");
    }

    private static String warnings(long conflicts, long sleeps) {
        Map<String, Long> counters =
                Map.of("commits", 100L, "heap_update", 100L, "tm_updated", conflicts, "xact_sleep", sleeps);
        Stream<Result> arms = Stream.of("master", "combined")
                .map(name -> MadeUp.result(name, 1, i -> MadeUp.run(50, counters, Map.of(), Map.of(), 1)));
        return String.join("\n", Warnings.about(new Group(arms.toList())));
    }
}
