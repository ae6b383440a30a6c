package io.tuplock.internal.jmh.commands;

import io.tuplock.internal.compare.Arm;
import io.tuplock.internal.compare.Trial;
import io.tuplock.internal.jmh.Contention;
import io.tuplock.internal.jmh.ForcedConflict;
import io.tuplock.internal.jmh.HandOver;
import io.tuplock.internal.jmh.forks.BenchmarkArm;
import io.tuplock.internal.jmh.forks.BenchmarkCase;
import io.tuplock.internal.jmh.forks.Timing;
import io.tuplock.internal.measure.VariantChoice;
import io.tuplock.internal.options.OptionValues;
import io.tuplock.internal.plugin.VariantName;
import io.tuplock.internal.results.Results.Group;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "compare",
        description = "Say which variant is faster in each of six cases, in about nine minutes.",
        footer = {"", "Cases: no-conflict, forced-conflict, long-chain, hand-over, wake-up, contention."})
final class VariantsCompared extends ForksCommand {
    private static final String MASTER = "master";
    private static final String FORCED = "forced-conflict";
    private static final int MOST_VARIANTS = 16;
    private static final int MOST_THREADS = 5000;
    private static final int LEAST_CONFLICTS_PERCENT = 10;

    // The forced conflict is what the variants are about, so it gets over half of the time.
    private static final int SECONDS_FOR_FORCED = 330;
    private static final int SECONDS_FOR_EACH_OTHER = 45;

    @Option(
            names = {"--variants", "--variant"},
            paramLabel = "A,B",
            description = "Names or .java files (default: master,combined). The first is the baseline, and one"
                    + " alone is set against master.")
    private List<String> variants = new ArrayList<>();

    @Option(names = "--threads", paramLabel = "N", description = "The threads of the case contention (default: 2).")
    private int threads = 2;

    @Override
    List<BenchmarkCase> cases() {
        int longest = ForcedConflict.LONGEST_CHAIN;
        return List.of(
                overtaken("no-conflict", 0, "nobody else has touched"),
                overtaken(FORCED, 1, "a rival has updated and committed since the snapshot"),
                overtaken("long-chain", longest, longest + " rivals have updated and committed since the snapshot"),
                handOver("hand-over", false, "has just queued"),
                handOver("wake-up", true, "has gone to sleep in the queue"),
                new BenchmarkCase(
                        "contention",
                        Contention.class.getName() + ".update",
                        Map.of("contention", Contention.Level.HIGH.name()),
                        OptionValues.inRange("--threads", threads, 1, MOST_THREADS),
                        "An operation is an autocommit update by key, and " + threads + " threads update one row.",
                        LEAST_CONFLICTS_PERCENT));
    }

    private static BenchmarkCase handOver(String name, boolean asleep, String waiter) {
        return new BenchmarkCase(
                name,
                HandOver.class.getName() + ".update",
                Map.of("asleep", String.valueOf(asleep)),
                1,
                "An operation passes a row from its holder to a thread that " + waiter
                        + " for it. The counters are the waiter's.",
                0);
    }

    private static BenchmarkCase overtaken(String name, int rivals, String history) {
        return new BenchmarkCase(
                name,
                ForcedConflict.class.getName() + ".update",
                Map.of("rivals", String.valueOf(rivals)),
                1,
                "An operation scans to a row that " + history + ", and updates it.",
                0);
    }

    @Override
    Trial trial(BenchmarkCase benchmark) {
        List<String> typed = typed();
        List<String> variantNames =
                typed.stream().map(each -> VariantChoice.typed(each).name()).toList();
        List<String> names = Group.numbered(variantNames);
        // Forks differ by more than the turns of one do, so many short forks resolve the most.
        Timing timing = timing(Duration.ofMillis(500), Duration.ofMillis(25));
        List<Arm> arms = IntStream.range(0, typed.size())
                .<Arm>mapToObj(i ->
                        new BenchmarkArm(names.get(i), variantNames.get(i), benchmark, "variant", typed.get(i), timing))
                .toList();
        int seconds = benchmark.name().equals(FORCED) ? SECONDS_FOR_FORCED : SECONDS_FOR_EACH_OTHER;
        return new Trial(benchmark.name(), arms, 0, effort(seconds), Trial.Tables.SHARED);
    }

    private List<String> typed() {
        List<String> typed = new ArrayList<>(variants.isEmpty() ? List.of("combined") : List.of());
        variants.forEach(list -> typed.addAll(VariantName.split(list)));
        OptionValues.inRange("the number of --variants", typed.size(), 1, MOST_VARIANTS);
        if (typed.size() == 1 && !VariantChoice.typed(typed.get(0)).name().equals(MASTER)) {
            typed.add(0, MASTER);
        }
        return typed;
    }

    @Override
    List<String> words() {
        return List.of("compare", "--variants", String.join(",", typed()), "--threads", String.valueOf(threads));
    }
}
