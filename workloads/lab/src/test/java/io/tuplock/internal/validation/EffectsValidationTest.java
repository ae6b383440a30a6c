package io.tuplock.internal.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.tuplock.internal.compare.Progress;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Run;
import io.tuplock.lab.Setup;
import io.tuplock.model.Counter;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class EffectsValidationTest {
    @Test
    void theModelHasTheCountsOfAHotRowAndTheLossOfLockingItFirst() {
        List<Effect> effects = Effect.all().stream()
                .filter(effect -> effect.title().matches("one-row-8 (master|lock-first)"))
                .toList();
        List<Result> results = new EffectsValidation(effects)
                .run(Setup.none(), Duration.ofMillis(200), 1, List.of(), Progress.NONE)
                .results();
        Result master = results.get(0);
        double transactions = (double) master.transactions();
        long waits = master.count(Counter.XACT_SLEEP) + master.count(Counter.TUPLE_LOCK_SLEEP);

        assertThat(master.tps()).isCloseTo(effects.get(0).tps(), withinPercentage(25));
        assertThat((double) waits / transactions).isCloseTo(effects.get(0).waits(), withinPercentage(30));
        assertThat(master.figure(Run.CONTEXT_SWITCHES_PER_SECOND) / master.tps())
                .isCloseTo(effects.get(0).switches(), withinPercentage(30));
        assertThat(effects.get(1).isPredictedBy(results.get(1).tps() / master.tps()))
                .isTrue();
        assertThat(effects.get(1).isPredictedBy(1.17)).isFalse();
        assertThat(effects.get(1).isContradictedBy(1.17)).isTrue();
    }
}
