package io.tuplock.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.compare.Comparison;
import io.tuplock.internal.compare.Progress;
import io.tuplock.internal.labaccess.Lab;
import io.tuplock.lab.Experiment;
import io.tuplock.lab.Options;
import io.tuplock.lab.Setup;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValidatedTest {
    @ParameterizedTest
    @CsvSource({
        "spin, 8, 1, inside",
        "spin:us=5000, 8, 1, parameter that was not measured",
        "eager-prune, 8, 1, known to miss",
        "combined, 2, 1, fall into step",
        "combined, 4, 3, over 2 updated rows"
    })
    void onlyALoadOfTheMeasuredKindIsInside(String variant, int clients, int rows, String said) {
        Setup setup = Setup.of(Options.VARIANTS, variant)
                .with(Options.WORKLOAD, "high-contention")
                .with(Options.ROWS_PER_TRANSACTION, rows)
                .with(Options.CORES, 2)
                .with(Options.CLIENTS, clients)
                .with(Options.TRANSACTIONS, 5L)
                .with(Options.WARMUP, Duration.ZERO)
                .with(Options.ROUNDS, 1);

        assertThat(Validated.sentence(Comparison.run(Lab.plan(Experiment.of(setup)), Progress.NONE)
                        .results()))
                .contains(said);
    }
}
