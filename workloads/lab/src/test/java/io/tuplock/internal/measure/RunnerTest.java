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
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RunnerTest {
    private static final Target MODEL = new ModelledTarget(8, 2, CostProfile.postgres());
    private static final Target FORKING = new ThreadsTarget(1, Duration.ZERO, true);
    private static final VariantChoice MASTER = VariantChoice.typed("master");
    private static final Length NO_WARM_UP = Length.none();
    private static final Tellers ONE_HELD_ROW =
            new Tellers("one-row", 1, true, 100, TellerTransaction.oneUpdate(false, Duration.ofNanos(100_000)));

    @Test
    void theCountersCoverExactlyTheMeasuredTransactions() throws InterruptedException {
        Run run = run(Tellers.HIGH_CONTENTION, Conditions.of(8, new Length.InAll(100), new Length.InAll(500)));

        assertThat(run.transactions()).isEqualTo(500);
        assertThat(run.counters()).containsEntry("commits", 500L).containsEntry("rows_updated", 500L);
        assertThat(run.conflictCounters().get("tm_updated"))
                .isPositive()
                .isEqualTo(run.counters().get("tm_updated"));
    }

    @Test
    void theTimeSplitAccountsForAllOfEveryClientsTime() throws InterruptedException {
        Run run = run(Tellers.HIGH_CONTENTION, Conditions.of(8, new Length.InAll(100), new Length.InAll(500)));

        double micros = run.timeSplitMicros().values().stream()
                .mapToDouble(Double::doubleValue)
                .sum();
        assertThat(micros).isCloseTo(run.latencyMicros().mean(), within(micros / 100));
        assertThat(micros * run.tps() / 1e6).as("clients, by Little's law").isCloseTo(8, within(0.2));
    }

    @Test
    void aSeedDecidesAModelledRun() throws InterruptedException {
        Conditions conditions = Conditions.of(8, NO_WARM_UP, new Length.EachClient(20));
        Run run = run(Tellers.HIGH_CONTENTION, conditions);

        assertThat(run(Tellers.HIGH_CONTENTION, conditions)).isEqualTo(run);
        assertThat(MODEL.run(new RunSpec(Tellers.HIGH_CONTENTION, MASTER, conditions, 2), Pulse.NONE)
                        .tps())
                .isNotEqualTo(run.tps());
    }

    @Test
    void thinkTimeLowersThroughputButIsNoLatency() throws InterruptedException {
        Conditions plain = Conditions.of(2, NO_WARM_UP, new Length.Time(Duration.ofMillis(500)));
        Run run = run(Tellers.HIGH_CONTENTION, with(plain, Duration.ofMillis(10), Duration.ZERO, plain.limits()));

        assertThat(run.tps()).isCloseTo(200, within(5.0));
        assertThat(run.latencyMicros().p90()).isLessThan(200);
    }

    @Test
    void ofTwoClientsOnOneRowTheWaiterIsNeverOvertakenButAmongEightSomeAre() throws InterruptedException {
        Run two = run(ONE_HELD_ROW, Conditions.of(2, NO_WARM_UP, new Length.InAll(200)));
        Run eight = run(ONE_HELD_ROW, Conditions.of(8, NO_WARM_UP, new Length.InAll(200)));

        assertThat(two.counters().get("xact_sleep")).isGreaterThan(190);
        assertThat(two.figures().get(Run.OVERTAKES)).isZero();
        assertThat(two.figures().get(Run.LONGEST_WAIT_MICROS)).isBetween(50.0, 150.0);
        assertThat(eight.figures().get(Run.OVERTAKES)).isBetween(1.0, 200.0);
    }

    @Test
    void aRunCrossesTheXidWrapWithVacuumBesideIt() throws InterruptedException {
        Conditions.Limits nearTheWrap = new Conditions.Limits(1 << 26, 0xFFFF_FFFFL - 200, Duration.ofSeconds(1));
        Conditions plain = Conditions.of(4, NO_WARM_UP, new Length.EachClient(200));

        Run run = run(Tellers.HIGH_CONTENTION, with(plain, Duration.ZERO, Duration.ofMillis(1), nearTheWrap));

        assertThat(run.counters()).containsEntry("commits", 800L);
    }

    @Test
    void progressLinesDoNotChangeTheRun() throws InterruptedException {
        Conditions conditions = Conditions.of(2, NO_WARM_UP, new Length.Time(Duration.ofMillis(7)));
        List<String> lines = new ArrayList<>();

        Run run = MODEL.run(
                new RunSpec(Tellers.HIGH_CONTENTION, MASTER, conditions, 1),
                new Pulse(Duration.ofMillis(2), lines::add));

        assertThat(lines).hasSize(3).first().asString().startsWith("progress: 0.002 s, ");
        assertThat(run).isEqualTo(run(Tellers.HIGH_CONTENTION, conditions));
    }

    @Test
    void aForkedJvmGivesBackItsRunOrItsComplaint() throws InterruptedException {
        Conditions conditions = Conditions.of(4, NO_WARM_UP, new Length.EachClient(25));
        String captured = "mine";
        VariantChoice unmakable = VariantChoice.of(() -> () -> captured);

        assertThat(FORKING.run(new RunSpec(ONE_HELD_ROW, VariantChoice.typed("spin:us=5"), conditions, 1), Pulse.NONE)
                        .transactions())
                .isEqualTo(100);
        assertThatThrownBy(() -> FORKING.run(new RunSpec(ONE_HELD_ROW, unmakable, conditions, 1), Pulse.NONE))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("needs a constructor without arguments");
    }

    @Test
    void anInterruptEndsTheForkedJvm() {
        Conditions conditions = Conditions.of(1, NO_WARM_UP, new Length.Time(Duration.ofHours(1)));
        Thread.currentThread().interrupt();

        assertThatThrownBy(() -> FORKING.run(new RunSpec(ONE_HELD_ROW, MASTER, conditions, 1), Pulse.NONE))
                .isInstanceOf(InterruptedException.class);
        assertThat(ProcessHandle.current().children()).isEmpty();
    }

    @Test
    void armsInTurnsEachGetTheirOwnCountsOfOneAgedTable() throws InterruptedException {
        Conditions conditions = Conditions.of(8, new Length.InAll(500), new Length.InAll(402));
        List<Run> runs = ((ModelledTarget) MODEL)
                .runInTurns(
                        Stream.of("master", "combined")
                                .map(name -> new RunSpec(ONE_HELD_ROW, VariantChoice.typed(name), conditions, 1))
                                .toList(),
                        0);

        assertThat(runs)
                .allMatch(
                        run -> run.transactions() == 402 && run.counters().get("commits") == 402 && run.pagesAt(0) > 1);
        assertThat(runs.get(0).counters().get("fetch_row_version"))
                .isEqualTo(402 + runs.get(0).counters().get("tm_updated"));
        assertThat(runs.get(1).counters().get("fetch_row_version")).isEqualTo(402);
    }

    @Test
    void aSharedTableThatIsSmallerThanUsualIsAgedFurther() throws InterruptedException {
        Conditions conditions = Conditions.of(8, new Length.InAll(50), new Length.InAll(20));
        RunSpec spec = new RunSpec(ONE_HELD_ROW, VariantChoice.typed("no-prune"), conditions, 1);

        assertThat(((ModelledTarget) MODEL).runInTurns(List.of(spec, spec), 0)).allMatch(run -> run.pagesAt(0) == 1);
        assertThat(((ModelledTarget) MODEL).runInTurns(List.of(spec, spec), 3)).allMatch(run -> run.pagesAt(0) >= 3);
    }

    private static Conditions with(Conditions plain, Duration think, Duration vacuumEvery, Conditions.Limits limits) {
        return new Conditions(
                plain.clients(), plain.warmUp(), plain.length(), think, 0, Duration.ZERO, vacuumEvery, limits);
    }

    private static Run run(Tellers workload, Conditions conditions) throws InterruptedException {
        return MODEL.run(new RunSpec(workload, MASTER, conditions, 1), Pulse.NONE);
    }
}
