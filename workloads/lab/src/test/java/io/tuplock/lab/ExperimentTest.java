package io.tuplock.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tuplock.model.Counter;
import io.tuplock.variant.Variant;
import io.tuplock.variant.Variants;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExperimentTest {
    private static final Setup BRIEF = Setup.of(Options.WORKLOAD, "high-contention")
            .with(Options.CLIENTS, 2)
            .with(Options.TRANSACTIONS, 5L)
            .with(Options.WARMUP, Duration.ZERO)
            .with(Options.ROUNDS, 1);
    private static final Setup ON_THREADS = BRIEF.with(Options.ENGINE, "threads");

    static final class Constructed implements Variant {
        Constructed() {}

        Constructed(Runnable unused) {}

        @Override
        public String name() {
            return "constructed";
        }
    }

    static final class Settable implements Variant {
        int patience;

        @Override
        public String name() {
            return "settable";
        }
    }

    @Test
    void aFactoryThatAForkCouldNotRepeatIsRefused() {
        assertThatThrownBy(Experiment.of(ON_THREADS).arm("a", () -> new Constructed(() -> {}))::run)
                .hasMessageContaining("needs a constructor without arguments, and no other");
        assertThatThrownBy(Experiment.of(ON_THREADS).arm("a", () -> {
                    Settable variant = new Settable();
                    variant.patience = 5;
                    return variant;
                })::run)
                .hasMessageContaining("patience");
    }

    static final class Shared implements Variant {
        static int patience;

        @Override
        public String name() {
            return "shared";
        }
    }

    @Test
    void aFactoryOfAVariantWithStaticStateIsRefused() {
        assertThatThrownBy(() -> Experiment.of(BRIEF).arm("a", Shared::new))
                .hasMessageContaining("static field patience");
    }

    @Test
    void aFactorysParametersReachTheFork() {
        Outcome outcome = Experiment.of(ON_THREADS)
                .arm("a", Variants.factory("spin:us=7"))
                .run();

        assertThat(outcome.json()).contains("spin:us=7");
        assertThat(outcome.arm("a").perTransaction(Counter.ROWS_UPDATED)).isEqualTo(1);
    }

    @Test
    void theCommandNamesAFactorysVariant() {
        assertThat(Experiment.of(Setup.none()).arm("mine", Settable::new).arguments())
                .last()
                .asString()
                .matches("mine: --variants? settable");
    }

    @Test
    void armsGetOneFramingThoughOnlyOneMakesRoundTrips() {
        List<Boolean> framings = Experiment.of(ON_THREADS)
                .arm("a", Setup.of(Options.JOBS, 0))
                .arm("b", Setup.of(Options.JOBS, 2))
                .plan()
                .trials()
                .get(0)
                .arms()
                .stream()
                .map(arm -> arm.subject().setUp().get(0).contains("in autocommit"))
                .toList();

        assertThat(framings).containsExactly(true, true);
    }

    @Test
    void oneArmHasFiguresOfItsOwn() {
        ArmFigures master =
                Experiment.of(BRIEF.with(Options.ROUNDS, 8)).arm("master").run().arm("master");

        assertThat(master.tps()).isBetween(master.tpsLow(), master.tpsHigh());
        assertThat(master.conflictShare()).isBetween(0.0, 1.0);
        assertThat(master.medianLatency()).isPositive().isLessThanOrEqualTo(master.p99Latency());
    }
}
