package io.tuplock.internal.jmh.peers;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.jmh.peers.Peers.Store;
import io.tuplock.internal.report.Reports;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Histograms;
import io.tuplock.internal.results.Latency;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.results.Results.Group;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.results.Subject;
import io.tuplock.internal.statistics.Estimate;
import io.tuplock.internal.text.Figures;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;

class PeerRatiosTest {
    @Test
    void eachCaseIsSetAgainstItsOwnBestPeerAndNeverTheFloor() {
        String report = report(
                group(
                        result("a", Store.TUPLOCK, 800, 800, 800, 800),
                        result("a", Store.H2_MVSTORE, 100, 100, 100, 100),
                        result("a", Store.ROCKSDB, 50, 50, 50, 50),
                        result("a", Store.FLOOR, 9000, 9000, 9000, 9000)),
                group(
                        result("b", Store.TUPLOCK, 400, 400, 400, 400),
                        result("b", Store.H2_MVSTORE, 100, 100, 100, 100),
                        result("b", Store.ROCKSDB, 200, 200, 200, 200)));

        assertThat(report)
                .containsPattern(" a .* 8.00 [ |]+8.00 to 8.00")
                .containsPattern(" b .* 2.00 [ |]+2.00 to 2.00")
                .containsIgnoringWhitespaces("4.00 times as fast as the best peer (4.00 to 4.00)", "jmh/run peers")
                .doesNotContain("tuplock jmh/run");
    }

    @Test
    void theIntervalIsComparesWidenedForThePeers() {
        Result tuplock = result("a", Store.TUPLOCK, 300, 310, 290, 305, 295);
        Result best = result("a", Store.H2_JDBC, 100, 98, 103, 99, 101);
        Estimate change = tuplock.against(best, 2, 0).change();

        assertThat(report(group(tuplock, best, result("a", Store.ROCKSDB, 1, 2, 1, 2, 1))))
                .contains(
                        Figures.fixed(1 + change.low() / 100, 2) + " to " + Figures.fixed(1 + change.high() / 100, 2));
    }

    @Test
    void threeRoundsGiveNoInterval() {
        assertThat(report(group(result("a", Store.TUPLOCK, 3, 4, 5), result("a", Store.H2_JDBC, 1, 2, 3))))
                .containsIgnoringWhitespaces("An interval needs 4 rounds");
    }

    private static String report(Group... groups) {
        Results results = Results.of(List.of("jmh/run", "peers"), "a machine", true, 3, List.of(groups), List.of());
        return Reports.of(results, new PeerRatios()).markdown();
    }

    private static Group group(Result... results) {
        return Group.judged(List.of(results), 0, 3);
    }

    private static Result result(String benchmark, Store store, double... thousands) {
        Histogram none = Histograms.empty();
        return Result.of(
                new Subject(EngineKind.THREADS, benchmark, store.label(), store.label(), 1, Map.of(), List.of()),
                DoubleStream.of(thousands)
                        .mapToObj(each -> new Run(
                                0,
                                1,
                                0,
                                0,
                                1,
                                1000 * each,
                                Latency.ofNanos(none),
                                Histograms.encode(none),
                                Map.of(),
                                Map.of(),
                                Map.of(),
                                Map.of(),
                                List.of()))
                        .toList());
    }
}
