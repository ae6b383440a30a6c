package io.tuplock.internal.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.teller.TellerTransaction;
import io.tuplock.internal.teller.Tellers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RunnerTest {
    private static final Model MODEL = new Model(8, 2, CostProfile.postgres());
    private static final Length NO_WARM_UP = new Length.Time(Duration.ZERO);
    private static final Tellers ONE_HELD_ROW =
            new Tellers("one-row", 1, true, 100, TellerTransaction.oneUpdate(false, Duration.ofNanos(100_000)));

    @Test
    void theCountersCoverExactlyTheMeasuredTransactions() {
        Run run = run(Tellers.HIGH_CONTENTION, Conditions.of(MODEL, 8, new Length.InAll(100), new Length.InAll(500)));

        assertThat(run.transactions()).isEqualTo(500);
        assertThat(run.counters()).containsEntry("commits", 500L).containsEntry("rows_updated", 500L);
        assertThat(run.conflictCounters().get("tm_updated"))
                .isPositive()
                .isEqualTo(run.counters().get("tm_updated"));
    }

    @Test
    void theTimeSplitAccountsForAllOfEveryClientsTime() {
        Run run = run(Tellers.HIGH_CONTENTION, Conditions.of(MODEL, 8, new Length.InAll(100), new Length.InAll(500)));

        double micros = run.timeSplitMicros().values().stream()
                .mapToDouble(Double::doubleValue)
                .sum();
        assertThat(micros).isCloseTo(run.latencyMicros().mean(), within(micros / 100));
        assertThat(micros * run.tps() / 1e6).as("clients, by Little's law").isCloseTo(8, within(0.2));
    }

    @Test
    void aSeedDecidesAModelledRun() {
        Conditions conditions = Conditions.of(MODEL, 8, NO_WARM_UP, new Length.EachClient(20));
        Run run = run(Tellers.HIGH_CONTENTION, conditions);

        assertThat(run(Tellers.HIGH_CONTENTION, conditions)).isEqualTo(run);
        assertThat(Runner.run(new RunSpec(Tellers.HIGH_CONTENTION, "master", conditions, 2))
                        .tps())
                .isNotEqualTo(run.tps());
    }

    @Test
    void thinkTimeLowersThroughputButIsNoLatency() {
        Conditions plain = Conditions.of(MODEL, 2, NO_WARM_UP, new Length.Time(Duration.ofMillis(500)));
        Run run = run(Tellers.HIGH_CONTENTION, with(plain, Duration.ofMillis(10), Duration.ZERO, plain.limits()));

        assertThat(run.tps()).isCloseTo(200, within(5.0));
        assertThat(run.latencyMicros().max()).isLessThan(200);
    }

    @Test
    void ofTwoClientsOnOneRowTheWaiterIsNeverOvertakenButAmongEightSomeAre() {
        Run two = run(ONE_HELD_ROW, Conditions.of(MODEL, 2, NO_WARM_UP, new Length.InAll(200)));
        Run eight = run(ONE_HELD_ROW, Conditions.of(MODEL, 8, NO_WARM_UP, new Length.InAll(200)));

        assertThat(two.counters().get("xact_sleep")).isGreaterThan(190);
        assertThat(two.figures().get(Run.OVERTAKES)).isZero();
        assertThat(two.figures().get(Run.LONGEST_WAIT_MICROS)).isBetween(50.0, 150.0);
        assertThat(eight.figures().get(Run.OVERTAKES)).isBetween(1.0, 200.0);
    }

    @Test
    void aRunCrossesTheXidWrapWithVacuumBesideIt() {
        Conditions.Limits nearTheWrap = new Conditions.Limits(1 << 26, 0xFFFF_FFFFL - 200, Duration.ofSeconds(1));
        Conditions plain = Conditions.of(MODEL, 4, NO_WARM_UP, new Length.EachClient(200));

        Run run = run(Tellers.HIGH_CONTENTION, with(plain, Duration.ZERO, Duration.ofMillis(1), nearTheWrap));

        assertThat(run.counters()).containsEntry("commits", 800L);
    }

    @Test
    void progressLinesDoNotChangeTheRun() {
        Conditions conditions = Conditions.of(MODEL, 2, NO_WARM_UP, new Length.Time(Duration.ofMillis(7)));
        List<String> lines = new ArrayList<>();

        Run run = Runner.run(
                new RunSpec(Tellers.HIGH_CONTENTION, "master", conditions, 1),
                new Pulse(Duration.ofMillis(2), lines::add));

        assertThat(lines).hasSize(3).first().asString().startsWith("progress: 0.002 s, ");
        assertThat(run).isEqualTo(run(Tellers.HIGH_CONTENTION, conditions));
    }

    @Test
    void aForkedJvmGivesBackItsRunOrItsComplaint() throws InterruptedException {
        Conditions conditions = Conditions.of(null, 4, NO_WARM_UP, new Length.EachClient(25));

        assertThat(Fork.run(new RunSpec(ONE_HELD_ROW, "combined", conditions, 1))
                        .transactions())
                .isEqualTo(100);
        assertThatThrownBy(() -> Fork.run(new RunSpec(ONE_HELD_ROW, "nope", conditions, 1)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("unknown variant 'nope'");
    }

    @Test
    void anInterruptEndsTheForkedJvm() {
        Conditions conditions = Conditions.of(null, 1, NO_WARM_UP, new Length.Time(Duration.ofHours(1)));

        Thread.currentThread().interrupt();

        assertThatThrownBy(() -> Fork.run(new RunSpec(ONE_HELD_ROW, "master", conditions, 1)))
                .isInstanceOf(InterruptedException.class);
        assertThat(ProcessHandle.current().children()).isEmpty();
    }

    private static Conditions with(Conditions plain, Duration think, Duration vacuumEvery, Conditions.Limits limits) {
        return new Conditions(MODEL, plain.clients(), plain.warmUp(), plain.length(), think, 0, vacuumEvery, limits);
    }

    private static Run run(Tellers workload, Conditions conditions) {
        return Runner.run(new RunSpec(workload, "master", conditions, 1));
    }
}
