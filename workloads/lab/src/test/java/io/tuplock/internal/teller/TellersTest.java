package io.tuplock.internal.teller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.measure.Conditions;
import io.tuplock.internal.measure.Length;
import io.tuplock.internal.measure.ModelledTarget;
import io.tuplock.internal.measure.Pulse;
import io.tuplock.internal.measure.RunSpec;
import io.tuplock.internal.measure.Target;
import io.tuplock.internal.measure.ThreadsTarget;
import io.tuplock.internal.measure.VariantChoice;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.threads.ThreadsRuntime;
import io.tuplock.internal.workload.CheckFailedException;
import io.tuplock.internal.workload.Client;
import io.tuplock.internal.workload.Wire;
import io.tuplock.internal.workload.Workload;
import io.tuplock.model.Isolation;
import io.tuplock.variant.Variants;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TellersTest {
    private static final Mix EVERYTHING =
            Mix.parse("update=4,delete-insert,for-key-share,for-share,for-no-key-update,for-update");
    private static final Target MODEL = new ModelledTarget(8, 2, CostProfile.postgres());

    static List<String> variants() {
        return Variants.names();
    }

    @ParameterizedTest
    @MethodSource("variants")
    void everyOperationWithRollbacksAndDeadlocksLosesNothing(String variant) throws InterruptedException {
        for (Target model : List.of(MODEL, new ThreadsTarget(2, Duration.ZERO, false))) {
            Run run = run(variant, model, model != MODEL, Isolation.READ_COMMITTED, 0);

            assertThat(run.transactions()).isEqualTo(320);
            assertThat(List.of("tm_updated", "deadlocks", "rollbacks", "rows_deleted", "multixacts_created"))
                    .allSatisfy(counter ->
                            assertThat(run.counters().get(counter)).as(counter).isPositive());
        }
    }

    @Test
    void aTransactionThatRunsOutOfTriesIsCountedApart() throws InterruptedException {
        Run run = run("master", MODEL, true, Isolation.REPEATABLE_READ, 2);

        assertThat(run.failed()).isPositive().isEqualTo(320 - run.transactions());
        assertThat(run.retries()).isGreaterThan(run.failed());
    }

    @Test
    void theAuditFindsAnAmountThatTheTableLacks() {
        try (Engine engine = new Engine(new ThreadsRuntime(1), Variants.create("master"))) {
            Workload.Loaded bank =
                    Tellers.HIGH_CONTENTION.load(engine, engine.runtime().newProc("set-up"));
            try (Client client = bank.connect(0, engine.runtime().newProc("client"), Wire.INSTANT)) {
                client.runTransaction();
                bank.check();
                // The client takes this one for an autocommit, and closing undoes it.
                client.backend().block().begin(Isolation.READ_COMMITTED);
                client.runTransaction();
            }
            assertThatThrownBy(bank::check)
                    .isInstanceOf(CheckFailedException.class)
                    .hasMessageContaining("balances");
        }
    }

    @Test
    void ledgersWithEqualTotalsOnDifferentTellersDisagree() {
        Ledger one = new Ledger();
        one.add(1, 5);
        one.add(3, 5);
        Ledger other = new Ledger();
        other.add(2, 10);

        assertThat(one.agreesWith(other)).isFalse();
    }

    @Test
    void aTransactionAllocatesNothing() {
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        try (Engine engine = new Engine(new ThreadsRuntime(1), Variants.create("master"));
                Client client = Tellers.HIGH_CONTENTION
                        .load(engine, engine.runtime().newProc("set-up"))
                        .connect(0, engine.runtime().newProc("client"), Wire.INSTANT)) {
            IntStream.range(0, 2000).forEach(i -> client.runTransaction());
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < 5000; i++) {
                client.runTransaction();
            }
            assertThat((threads.getCurrentThreadAllocatedBytes() - before) / 5000)
                    .isZero();
        }
    }

    @Test
    void keysFollowTheirDistribution() {
        assertThat(shareUpTo(10, "uniform")).isCloseTo(0.1, within(0.01));
        assertThat(shareUpTo(10, "hot:10:90%")).isCloseTo(0.9, within(0.01));
        assertThat(shareUpTo(1, "zipfian:1"))
                .as("one over the 100th harmonic number")
                .isCloseTo(1 / 5.187, within(0.01));
    }

    private static double shareUpTo(int key, String distribution) {
        int[] draws = IntStream.generate(Keys.parse(distribution).sampler(100, new SplittableRandom(1)))
                .limit(20_000)
                .toArray();
        assertThat(IntStream.of(draws).summaryStatistics()).matches(all -> all.getMin() == 1 && all.getMax() == 100);
        return IntStream.of(draws).filter(draw -> draw <= key).count() / 20_000.0;
    }

    private static Run run(String variant, Target model, boolean indexed, Isolation isolation, int maxTries)
            throws InterruptedException {
        TellerTransaction transaction = new TellerTransaction(
                Keys.UNIFORM,
                3,
                EVERYTHING,
                isolation,
                TellerTransaction.Framing.AUTOCOMMIT,
                maxTries,
                10,
                Duration.ofNanos(200_000));
        Conditions.Limits limits = new Conditions.Limits(1 << 26, 3, Duration.ofMillis(1));
        Conditions conditions = new Conditions(
                8,
                new Length.Time(Duration.ZERO),
                new Length.EachClient(40),
                Duration.ZERO,
                0,
                Duration.ZERO,
                Duration.ofMillis(5),
                limits);
        return model.run(
                new RunSpec(
                        new Tellers("mixed", 8, indexed, 100, transaction),
                        VariantChoice.typed(variant),
                        conditions,
                        1),
                Pulse.NONE);
    }
}
