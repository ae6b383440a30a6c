package io.tuplock.internal.compare;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.measure.Conditions;
import io.tuplock.internal.measure.Length;
import io.tuplock.internal.measure.Model;
import io.tuplock.internal.results.Experiment;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.statistics.Change;
import io.tuplock.internal.teller.Tellers;
import java.util.List;
import org.junit.jupiter.api.Test;

class ComparisonTest {
    private static final Conditions ONE_CLIENT =
            Conditions.of(new Model(2, 1, CostProfile.postgres()), 1, new Length.InAll(10), new Length.InAll(100));

    @Test
    void aCostAddedAtOneClientIsRecoveredWithinItsInterval() {
        double added = 2000;
        Plan.CostChange slower = new Plan.CostChange(
                Experiment.Kind.WHAT_IF, "statement", CostProfile.postgres().nanos("statement") + added);

        Results results = Comparison.run(plan(List.of("master"), 10, 0, List.of(slower)), Progress.NONE);

        // One client does one thing at a time, so each transaction takes exactly that much longer.
        double nanos = 1e9 / results.results().get(0).tps();
        Change found = results.experiments().get(0).change();
        assertThat(100 * (nanos / (nanos + added) - 1)).isBetween(found.low(), found.high());
        assertThat(found.margin()).isBetween(0.001, 0.5);
    }

    @Test
    void aVariantNamedTwiceRunsOnOtherSeeds() {
        List<Result> both = compare(List.of("master", "master"), 10, 0).results();

        assertThat(both.stream().flatMap(result -> result.runs().stream()).map(Run::seed))
                .hasSize(20)
                .doesNotHaveDuplicates();
        assertThat(both.get(1).change().margin()).isPositive();
    }

    @Test
    void anArmsRunsDependNeitherOnItsRivalsNorOnParallelism() {
        Results serial = Comparison.run(plan(List.of("master", "combined"), 3, 0, List.of()), Progress.NONE, 1);
        Results parallel = Comparison.run(plan(List.of("combined", "no-refetch"), 3, 0, List.of()), Progress.NONE, 3);

        assertThat(parallel.results().get(0).runs())
                .isEqualTo(serial.results().get(1).runs());
    }

    @Test
    void aPrecisionAddsRunsWithoutLengtheningThem() {
        List<String> variants = List.of("master", "combined");
        double wanted = compare(variants, 10, 0).results().get(1).change().margin() / 1.5;

        Result precise = compare(variants, Plan.MAX_ROUNDS, wanted).results().get(1);

        assertThat(precise.runs()).hasSizeBetween(20, 60).allMatch(run -> run.transactions() == 100);
        assertThat(precise.change().margin()).isLessThanOrEqualTo(wanted);
        assertThat(compare(variants, 12, wanted).results().get(1).runs()).hasSize(12);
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

        Results results = Comparison.run(plan(List.of("master", "combined"), 10, 0, List.of()), impatient);

        assertThat(results.complete()).isFalse();
        assertThat(results.results()).extracting(result -> result.runs().size()).containsExactly(3, 2);
        assertThat(results.results().get(1).change()).isNull();
    }

    private static Results compare(List<String> variants, int rounds, double precision) {
        return Comparison.run(plan(variants, rounds, precision, List.of()), Progress.NONE);
    }

    private static Plan plan(List<String> variants, int rounds, double precision, List<Plan.CostChange> changes) {
        List<Trial> trials = List.of(new Trial(Tellers.HIGH_CONTENTION, ONE_CLIENT, rounds));
        return new Plan(List.of("compare"), trials, variants, 0, 1, 0.7, precision, changes);
    }
}
