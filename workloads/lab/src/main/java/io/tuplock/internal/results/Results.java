package io.tuplock.internal.results;

import io.tuplock.internal.options.ShellWords;
import io.tuplock.internal.statistics.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All that one command found. It holds no date and no wall time, so that a modelled result is the same file every time.
 *
 * @param command the arguments of {@code tuplock} that run it again
 * @param machine where it was measured; absent if all is modelled
 * @param complete false if it was interrupted, and holds only the runs that had ended
 * @param experiments the same comparisons under other costs
 */
public record Results(
        int formatVersion,
        List<String> command,
        @Nullable String machine,
        boolean complete,
        double tolerancePercent,
        List<Result> results,
        List<CostCase> experiments) {
    public static final int FORMAT_VERSION = 2;
    /** The first word of a command that is not one of {@code tuplock}'s. */
    public static final String JMH_PROGRAM = "jmh/run";

    /** The arms of one comparison, in the order given. */
    public record Group(List<Result> results) {
        /** Judges all the others against the one at this index. */
        public static Group judged(List<Result> results, int baseline, double tolerancePercent) {
            return new Group(IntStream.range(0, results.size())
                    .mapToObj(i -> i == baseline
                            ? results.get(i).asBaseline()
                            : results.get(i).against(results.get(baseline), results.size() - 1, tolerancePercent))
                    .toList());
        }
        /** The same names, with one that stands again numbered. */
        public static List<String> numbered(List<String> names) {
            return IntStream.range(0, names.size())
                    .mapToObj(i -> {
                        int earlier = Collections.frequency(names.subList(0, i), names.get(i));
                        return earlier == 0 ? names.get(i) : names.get(i) + " #" + (earlier + 1);
                    })
                    .toList();
        }

        /** The arms' names. Merged comparisons may have one twice. */
        public List<String> names() {
            return numbered(results.stream().map(Result::name).toList());
        }

        public Result baseline() {
            return results.stream().filter(Result::baseline).findFirst().orElse(results.get(0));
        }

        /** All but the baseline. */
        public List<Result> contenders() {
            List<Result> others = new ArrayList<>(results);
            others.remove(baseline());
            return others;
        }
    }

    public static Results of(
            List<String> command,
            @Nullable String machine,
            boolean complete,
            double tolerancePercent,
            List<Group> groups,
            List<CostCase> experiments) {
        List<Result> results = new ArrayList<>();
        for (int i = 0; i < groups.size(); i++) {
            for (Result result : groups.get(i).results()) {
                results.add(result.inGroup(i + 1));
            }
        }
        return new Results(FORMAT_VERSION, command, machine, complete, tolerancePercent, results, experiments);
    }

    /** Whether an arm did not do its baseline's job. */
    public boolean hasIncomparable() {
        return results.stream().anyMatch(result -> result.verdict() == Verdict.INCOMPARABLE);
    }

    /** In format 1 a comparison's results are those that agree in all but their variant. */
    public List<Group> groups() {
        Map<Object, List<Result>> groups = new LinkedHashMap<>();
        for (Result result : results) {
            Object key = result.group() != null
                    ? result.group()
                    : List.of(result.engine(), result.workload(), result.settings());
            groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(result);
        }
        return groups.values().stream().map(Group::new).toList();
    }

    /** The command as one types it into a shell. */
    public String commandLine() {
        return commandLine(command);
    }

    public static String commandLine(List<String> command) {
        return (command.indexOf(JMH_PROGRAM) == 0 ? "" : "tuplock ") + ShellWords.join(command);
    }
}
