package io.tuplock.internal.jmh.peers;

import io.tuplock.internal.document.Document;
import io.tuplock.internal.document.TextTable;
import io.tuplock.internal.jmh.Work;
import io.tuplock.internal.jmh.peers.Peers.Store;
import io.tuplock.internal.report.Account;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.results.Results.Group;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.statistics.Estimate;
import io.tuplock.internal.statistics.Ratio;
import io.tuplock.internal.statistics.Sample;
import io.tuplock.internal.text.Figures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** tuplock's throughput over that of the best peer, in each case and in their geometric mean. */
public final class PeerRatios implements Account {
    /** One case. The best peer is picked after the runs, so the interval is widened for all those that it beat. */
    private record Contest(Group group, Result tuplock, Result best, int peers) {
        static Optional<Contest> of(Group group) {
            List<Result> peers = group.results().stream()
                    .filter(result -> !is(result, Store.TUPLOCK) && !is(result, Store.FLOOR))
                    .toList();
            return find(group, Store.TUPLOCK)
                    .flatMap(tuplock -> peers.stream()
                            .max(Comparator.comparingDouble(Result::tps))
                            .map(best -> new Contest(group, tuplock, best, peers.size())));
        }

        double ratio() {
            return tuplock.tps() / best.tps();
        }

        int rounds() {
            return Math.min(tuplock.runs().size(), best.runs().size());
        }

        /** One round's share of the error of the ratio's logarithm, as in {@link Ratio}. */
        double residual(int round) {
            return tuplock.runs().get(round).tps() / tuplock.tps()
                    - best.runs().get(round).tps() / best.tps();
        }
    }

    @Override
    public void write(Results results, Document page) {
        List<Contest> contests = results.groups().stream()
                .flatMap(group -> Contest.of(group).stream())
                .toList();
        page.heading("Thousands of transactions a second, measured on " + results.machine());
        if (contests.isEmpty()) {
            return;
        }
        List<String> headings = new ArrayList<>(List.of("<case", "forks"));
        Stream.of(Store.values()).map(Store::label).forEach(headings::add);
        headings.addAll(List.of("over the best peer", "95% interval"));
        TextTable table = new TextTable(headings);
        for (Contest contest : contests) {
            List<String> cells = new ArrayList<>(List.of(contest.tuplock.workload(), String.valueOf(contest.rounds())));
            for (Store store : Store.values()) {
                cells.add(Figures.whole(
                        find(contest.group, store).map(Result::tps).orElse(Double.NaN) / 1000));
            }
            cells.addAll(List.of(
                    Figures.fixed(contest.ratio(), 2),
                    interval(List.of(contest)).orElse("-")));
            table.row(cells);
        }
        page.table(table)
                .paragraph("In the geometric mean of " + Figures.count(contests.size(), "case") + ", tuplock is "
                        + Figures.fixed(mean(contests), 2) + " times as fast as the best peer"
                        + interval(contests)
                                .map(interval -> " (" + interval + ").")
                                .orElse(". An interval needs " + EngineKind.THREADS.fewestRuns() + " rounds."))
                .paragraph("A case is named by how it finds a row, its rows and its threads. The floor is no peer.");
        List<String> cold = results.groups().stream()
                .flatMap(group -> group.results().stream())
                .filter(result -> result.figure(Run.PROFILED + Work.CUT_OFF) > 0)
                .map(result -> result.name() + " on " + result.workload())
                .toList();
        if (!cold.isEmpty()) {
            page.paragraph("These may be understated, since a warm-up was cut off while the JIT compiler still worked: "
                    + String.join(", ", cold) + ". A larger --warmup gives it longer.");
        }
    }

    private static double mean(List<Contest> contests) {
        return Math.exp(
                Sample.of(contests, contest -> Math.log(contest.ratio())).mean());
    }

    /** That of the cases' geometric mean, from the rounds that all of them have. */
    private static Optional<String> interval(List<Contest> contests) {
        int rounds = contests.stream().mapToInt(Contest::rounds).min().orElseThrow();
        if (rounds < EngineKind.THREADS.fewestRuns()) {
            return Optional.empty();
        }
        Sample residuals = Sample.of(IntStream.range(0, rounds)
                .mapToDouble(round ->
                        Sample.of(contests, contest -> contest.residual(round)).mean())
                .toArray());
        int peers = contests.stream().mapToInt(Contest::peers).max().orElseThrow();
        Estimate change = new Ratio(mean(contests), residuals).estimate(EngineKind.THREADS.confidence(peers));
        return Optional.of(
                Figures.fixed(1 + change.low() / 100, 2) + " to " + Figures.fixed(1 + change.high() / 100, 2));
    }

    private static Optional<Result> find(Group group, Store store) {
        return group.results().stream().filter(result -> is(result, store)).findFirst();
    }

    private static boolean is(Result result, Store store) {
        return result.name().equals(store.label());
    }
}
