package io.tuplock.internal.jmh.commands;

import io.tuplock.internal.compare.Arm;
import io.tuplock.internal.compare.Effort;
import io.tuplock.internal.compare.Plan;
import io.tuplock.internal.compare.Trial;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.jmh.forks.BenchmarkArm;
import io.tuplock.internal.jmh.forks.BenchmarkCase;
import io.tuplock.internal.jmh.forks.Timing;
import io.tuplock.internal.jmh.peers.PeerRatios;
import io.tuplock.internal.jmh.peers.Peers;
import io.tuplock.internal.jmh.peers.Peers.Store;
import io.tuplock.internal.report.Account;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The stores do work in the background, which would fall in each other's turns. So each fork has the machine alone. */
@Command(
        name = "peers",
        description = "Set tuplock beside H2 and RocksDB. A round is 42 forks.",
        footer = {"", "Cases: key-100-T, key-1000000-T and scan-100-T, where T is 1, 2 or 50 threads."})
final class PeersCompared extends ForksCommand {
    /** Cases with many threads are far noisier than the rest, so each case gets the rounds that it needs. */
    private static final Effort USUAL = Effort.untilDecisive(6, 20);

    @Parameters(
            arity = "0..1",
            paramLabel = "ROUNDS",
            description = "The same as --rounds (default: 6 to 20, as each case needs).")
    private @Nullable String roundsAlone;

    @Override
    protected Plan plan() {
        if (roundsAlone != null && rounds != null) {
            throw new BadInputException("give the rounds once: alone, or with --rounds");
        }
        rounds = roundsAlone == null ? rounds : roundsAlone;
        return super.plan();
    }

    @Override
    List<BenchmarkCase> cases() {
        return Stream.of(table(100, true), table(1_000_000, true), table(100, false))
                .flatMap(List::stream)
                .toList();
    }

    private static List<BenchmarkCase> table(int rows, boolean indexed) {
        return Stream.of(1, 2, 50)
                .map(threads -> new BenchmarkCase(
                        (indexed ? "key-" : "scan-") + rows + "-" + threads,
                        Peers.class.getName() + ".transact",
                        Map.of("rows", String.valueOf(rows), "indexed", String.valueOf(indexed)),
                        threads,
                        "An operation is one committed increment of a random row.",
                        0))
                .toList();
    }

    @Override
    Trial trial(BenchmarkCase benchmark) {
        Timing timing = timing(Duration.ofSeconds(3), ChronoUnit.DAYS.getDuration());
        boolean indexed = Boolean.parseBoolean(benchmark.parameters().get("indexed"));
        List<Arm> arms = Stream.of(Store.values())
                .filter(store -> indexed || store.canScan())
                .<Arm>map(store ->
                        new BenchmarkArm(store.label(), store.label(), benchmark, "store", store.name(), timing))
                .toList();
        return new Trial(benchmark.name(), arms, 0, effort(USUAL), Trial.Tables.OWN);
    }

    @Override
    protected Account account() {
        return new PeerRatios();
    }

    @Override
    List<String> words() {
        return List.of("peers");
    }
}
