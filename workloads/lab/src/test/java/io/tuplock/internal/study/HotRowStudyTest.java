package io.tuplock.internal.study;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.compare.Comparison;
import io.tuplock.internal.compare.Progress;
import io.tuplock.internal.document.Document;
import io.tuplock.internal.results.Results;
import io.tuplock.lab.Options;
import io.tuplock.lab.Setup;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class HotRowStudyTest {
    private static final Setup SHORT = Setup.of(Options.TRANSACTIONS, 20L)
            .with(Options.WARMUP, Duration.ofMillis(30))
            .with(Options.TABLES, "shared")
            .withText(Options.VARIANTS, "master,fair-queue,adaptive-queue");

    private static HotRowStudy of(String load) {
        return new HotRowStudy(HotRowCase.all().stream()
                .filter(each -> each.load().name().equals(load))
                .toList());
    }

    @Test
    void itRanksTheQueuesAboveMasterAndShowsWhatWasMeasured() {
        HotRowStudy study = of("logged-one-row-16");
        Results results = Comparison.run(study.plan(SHORT, List.of()), Progress.NONE);
        Document page = new Document();
        study.write(results, page);

        assertThat(page.plain())
                .containsPattern("logged-one-row-16 +1\\.\\d\\d / 1\\.39 +1\\.\\d\\d / +-")
                .containsPattern("By throughput: \\S+-queue 1\\.\\d\\d, \\S+-queue 1\\.\\d\\d, master 1\\.00");
    }

    /** Under master, some clients finish their share long before others, which must not count as speed. */
    @Test
    void aRunOfSoManyTransactionsForEachClientLastsUntilTheLastHasEnded() {
        Results results =
                Comparison.run(of("logged-one-row-16").plan(SHORT.with(Options.ROUNDS, 1), List.of()), Progress.NONE);
        var master = results.results().get(0);
        double clientsAtWork = master.tps() * master.latencyMicros().mean() / 1e6;
        assertThat(clientsAtWork).isLessThan(0.9 * master.clients());
    }
}
