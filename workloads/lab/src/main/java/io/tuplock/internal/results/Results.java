package io.tuplock.internal.results;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
        List<Experiment> experiments) {
    public static final int FORMAT_VERSION = 1;

    /** The variants on one workload and engine, in the order given. */
    public record Group(List<Result> results) {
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

    /** The results by engine and workload. */
    public List<Group> groups() {
        Map<List<Object>, List<Result>> groups = new LinkedHashMap<>();
        for (Result result : results) {
            groups.computeIfAbsent(
                            List.of(result.engine(), result.workload(), result.settings()), key -> new ArrayList<>())
                    .add(result);
        }
        return groups.values().stream().map(Group::new).toList();
    }

    /** The command as one types it into a shell. */
    public String commandLine() {
        return commandLine(command);
    }

    public static String commandLine(List<String> command) {
        StringBuilder line = new StringBuilder("tuplock");
        for (String word : command) {
            boolean plain = word.matches("[\\w@%+=:,./-]+");
            line.append(' ').append(plain ? word : "'" + word.replace("'", "'\\''") + "'");
        }
        return line.toString();
    }
}
