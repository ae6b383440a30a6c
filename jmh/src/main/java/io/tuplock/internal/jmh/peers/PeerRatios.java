package io.tuplock.internal.jmh.peers;

import io.tuplock.internal.jmh.peers.Peers.Store;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs the stores of each case back to back, in shuffled order and a fresh JVM each, and prints tuplock's ratios. */
public final class PeerRatios {
    private record Case(int rows, boolean indexed, int threads) {}

    private static final String LINE = "%-9s %-6s %7s %9s %11s %9s %9s %9s %16s%n";

    private PeerRatios() {}

    public static void main(String[] args) throws RunnerException {
        if (args.length > 1 || (args.length == 1 && !args[0].matches("[1-9][0-9]?"))) {
            System.err.println("peers takes one optional argument: the number of rounds, from 1 to 99");
            System.exit(2);
        }
        int rounds = args.length == 0 ? 1 : Integer.parseInt(args[0]);
        System.out.printf(
                Locale.ROOT,
                "Measured: thousands of transactions a second, mean of %d round(s), on %d cores and JDK %d%n%n",
                rounds,
                Runtime.getRuntime().availableProcessors(),
                Runtime.version().feature());
        System.out.printf(
                LINE,
                "rows",
                "by",
                "threads",
                "tuplock",
                "H2 MVStore",
                "H2 JDBC",
                "RocksDB",
                "floor",
                "over best peer");
        Random order = new Random(1);
        for (Case table : List.of(new Case(100, true, 0), new Case(1_000_000, true, 0), new Case(100, false, 0))) {
            for (int threads : new int[] {1, 2, 50}) {
                Case each = new Case(table.rows, table.indexed, threads);
                print(each, measure(each, rounds, order));
            }
        }
    }

    private static Map<Store, Double> measure(Case each, int rounds, Random order) throws RunnerException {
        List<Store> stores = new ArrayList<>(Stream.of(Store.values())
                .filter(store -> each.indexed || store.canScan())
                .toList());
        Map<Store, Double> means = new EnumMap<>(Store.class);
        for (int round = 0; round < rounds; round++) {
            Collections.shuffle(stores, order);
            for (Store store : stores) {
                means.merge(store, score(each, store) / rounds, Double::sum);
            }
        }
        return means;
    }

    private static double score(Case each, Store store) throws RunnerException {
        return new Runner(new OptionsBuilder()
                        .include(Peers.class.getName())
                        .param("store", store.name())
                        .param("rows", Integer.toString(each.rows))
                        .param("indexed", Boolean.toString(each.indexed))
                        .threads(each.threads)
                        .shouldFailOnError(true)
                        .verbosity(VerboseMode.SILENT)
                        .build())
                .runSingle()
                .getPrimaryResult()
                .getScore();
    }

    private static void print(Case each, Map<Store, Double> scores) {
        double bestPeer = Stream.of(Store.H2_MVSTORE, Store.H2_JDBC, Store.ROCKSDB)
                .mapToDouble(peer -> scores.getOrDefault(peer, 0.0))
                .max()
                .orElseThrow();
        List<Object> cells = new ArrayList<>(List.of(each.rows, each.indexed ? "key" : "scan", each.threads));
        for (Store store : Store.values()) {
            cells.add(scores.containsKey(store) ? String.format(Locale.ROOT, "%,.0f", scores.get(store)) : "-");
        }
        cells.add(String.format(Locale.ROOT, "%.1fx", scores.getOrDefault(Store.TUPLOCK, 0.0) / bestPeer));
        System.out.printf(LINE, cells.toArray());
    }
}
