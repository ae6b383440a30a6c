package io.tuplock.internal.compare;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.MadeUp;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.results.Subject;
import io.tuplock.internal.statistics.Verdict;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TurnTakerTest {
    /** The machine's speed swings by half. Arms in turns meet the same swing, and an arm alone its own. */
    private record Swinging(String name, int tps) implements TurnTaker {
        @Override
        public List<Run> runInTurns(List<Arm> arms, int round) {
            return arms.stream().map(arm -> ((Swinging) arm).at(round)).toList();
        }

        @Override
        public Run run(int round) {
            return at(round + tps);
        }

        private Run at(int moment) {
            return MadeUp.run(tps * (moment % 2 == 0 ? 1 : 1.5), Map.of(), Map.of(), Map.of(), 1);
        }

        @Override
        public EngineKind engine() {
            return EngineKind.THREADS;
        }

        @Override
        public Subject subject() {
            return new Subject(engine(), "swings", name, name, 1, Map.of(), List.of());
        }

        @Override
        public void close() {}
    }

    @Test
    void aSwingThatArmsShareCancelsAndEndsTheRoundsEarly() {
        Result faster = compare(Trial.Tables.SHARED, Effort.within(2, 3600));

        assertThat(faster.verdict()).isEqualTo(Verdict.FASTER);
        assertThat(faster.runs()).hasSize(4);
        assertThat(faster.setUp()).as("nothing of a shared table").isEmpty();
    }

    @Test
    void whenTheTimeIsSpentThereAreOnlyTheFewestRounds() {
        Result open = compare(Trial.Tables.OWN, Effort.within(2, 1e-9));

        assertThat(open.verdict()).isEqualTo(Verdict.UNRESOLVED);
        assertThat(open.runs()).hasSize(4);
    }

    @Test
    void aDecisiveTrialGoesOnUntilItsArmsAreToldApart() {
        Result steady = compare(Trial.Tables.SHARED, Effort.untilDecisive(6, 2000));
        Result noisy = compare(Trial.Tables.OWN, Effort.untilDecisive(6, 2000));

        assertThat(steady.runs()).hasSize(6);
        assertThat(noisy.runs()).hasSizeBetween(7, 1999);
        assertThat(compare(Trial.Tables.OWN, Effort.untilDecisive(6, 8)).runs()).hasSize(8);
    }

    private static Result compare(Trial.Tables tables, Effort effort) {
        List<Arm> arms = List.of(new Swinging("a", 100), new Swinging("b", 111));
        Plan plan = Plan.of(List.of("compare"), List.of(new Trial("swings", arms, 0, effort, tables)), 1);
        return Comparison.run(plan, Progress.NONE).results().get(1);
    }
}
