package io.tuplock.internal.compare;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.labaccess.Lab;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.statistics.Estimate;
import io.tuplock.lab.Experiment;
import io.tuplock.lab.Options;
import io.tuplock.lab.Setup;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ComparisonTest {
    private static final Setup ONE_CLIENT = Setup.of(Options.WORKLOAD, "high-contention")
            .with(Options.CORES, 2)
            .with(Options.CLIENTS, 1)
            .with(Options.WARMUP, Duration.ofMillis(1))
            .with(Options.TRANSACTIONS, 100L);

    @Test
    void aCostAddedAtOneClientIsRecoveredWithinItsInterval() {
        double added = 2000;
        String slower = "statement=" + Math.round(CostProfile.postgres().nanos("statement") + added);
        Results results = compare("master", Setup.of(Options.WHAT_IF, slower));

        // One client does one thing at a time, so each transaction takes exactly that much longer.
        double nanos = 1e9 / results.results().get(0).tps();
        Estimate found = results.experiments().get(0).change();
        assertThat(100 * (nanos / (nanos + added) - 1)).isBetween(found.low(), found.high());
        assertThat(found.margin()).isBetween(0.001, 1.0);
    }

    @Test
    void aVariantNamedTwiceRunsOnOtherSeeds() {
        List<Result> both = compare("master,master", Setup.none()).results();

        assertThat(both).map(Result::name).containsExactly("master", "master #2");
        assertThat(both.stream().flatMap(result -> result.runs().stream()).map(Run::seed))
                .hasSize(20)
                .doesNotHaveDuplicates();
        assertThat(both.get(1).change().margin()).isPositive();
    }

    @Test
    void onItsOwnTablesAnArmsRunsDoNotDependOnItsRivals() {
        assertThat(compare("combined,no-refetch", Setup.none()).results().get(0).runs())
                .isEqualTo(compare("master,combined", Setup.none())
                        .results()
                        .get(1)
                        .runs());
    }

    @Test
    void aPrecisionAddsRunsWithoutLengtheningThemAndStopsAlikeOnAnyNumberOfCores() {
        double wanted = compare("master,combined", Setup.of(Options.ROUNDS, 30))
                .results()
                .get(1)
                .change()
                .margin();
        Setup aim = Setup.of(Options.PRECISION, Math.ceil(1e4 * wanted) / 1e4);
        Results serial = Comparison.run(plan("master,combined", aim), Progress.NONE, 1);

        Result precise = serial.results().get(1);
        assertThat(precise.runs()).hasSizeBetween(6, 30).allMatch(run -> run.transactions() == 100);
        assertThat(precise.missesPrecision()).isFalse();
        assertThat(Comparison.run(plan("master,combined", aim), Progress.NONE, 3))
                .isEqualTo(serial);
        assertThat(compare(
                                "master,combined",
                                Setup.of(Options.PRECISION, 0.0001).with(Options.ROUNDS, 12))
                        .results()
                        .get(1)
                        .runs())
                .hasSize(12);
    }

    @Test
    void anInterruptKeepsTheRunsThatHadEnded() {
        Progress impatient = new Progress() {
            private int ended;

            @Override
            public void runEnded() {
                if (++ended == 5) {
                    Thread.currentThread().interrupt();
                }
            }
        };

        Results results = Comparison.run(plan("master,combined", Setup.none()), impatient);

        assertThat(results.complete()).isFalse();
        assertThat(results.results()).extracting(result -> result.runs().size()).containsExactly(3, 2);
        assertThat(results.results().get(1).change()).isNull();
    }

    @Test
    void noTableIsSharedIfAnArmPrunesOrIsSetUpOtherwise() throws InterruptedException {
        Trial planned = Lab.plan(Experiment.of(ONE_CLIENT
                                .with(Options.CLIENTS, 16)
                                .with(Options.CORES, 16)
                                .with(Options.WARMUP, Duration.ofMillis(60)))
                        .arm("master")
                        .arm("combined")
                        .arm("eager-prune")
                        .arm("indexed", Setup.of(Options.INDEX, true)))
                .trials()
                .get(0);

        assertThat(heatsOf(planned, 0, 1)).hasSize(1);
        assertThat(heatsOf(planned, 0, 1, 2)).hasSize(3);
        assertThat(heatsOf(planned, 0, 1, 3)).hasSize(3);
    }

    private static List<Heat> heatsOf(Trial planned, int... arms) throws InterruptedException {
        List<Arm> chosen = IntStream.of(arms).mapToObj(planned.arms()::get).toList();
        return Sharing.heats(
                new Trial("", chosen, 0, planned.effort(), Trial.Tables.AUTO),
                (probing, rounds, count) -> rounds.run(probing, () -> count, 2, 1, Progress.NONE));
    }

    private static Results compare(String variants, Setup more) {
        return Comparison.run(plan(variants, more), Progress.NONE);
    }

    private static Plan plan(String variants, Setup more) {
        return Lab.plan(Experiment.of(ONE_CLIENT.with(more)).with(Options.VARIANTS, variants));
    }
}
