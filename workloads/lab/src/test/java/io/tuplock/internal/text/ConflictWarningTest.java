package io.tuplock.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Latency;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results.Group;
import io.tuplock.internal.results.Run;
import java.util.List;
import java.util.Map;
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
        List<Run.Moment> timeline = List.of(new Run.Moment(1, 50, 1), new Run.Moment(2, 100, 1));
        Latency latency = new Latency(1, 1, 2, 3, 4, 5);
        Run run = new Run(0, 100, 0, 0, 2, 50, latency, counters, Map.of(), Map.of(), Map.of(), timeline);
        Result result = Result.of(EngineKind.SIM, "script", "master", 8, Map.of(), List.of(run));
        return String.join("\n", Warnings.about(new Group(List.of(result))));
    }
}
