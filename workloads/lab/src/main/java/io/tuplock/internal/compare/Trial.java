package io.tuplock.internal.compare;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.measure.Conditions;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.workload.Workload;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A workload under some conditions, on which the variants are compared.
 *
 * @param rounds the runs of each variant, or the most if the plan asks for a precision
 */
public record Trial(Workload workload, Conditions conditions, int rounds) {
    public Trial {
        long allowed = conditions.limits().maxMemoryBytes();
        if (workload.tableBytes() > allowed) {
            throw new BadInputException(String.format(
                    Locale.ROOT,
                    "%s will not fit in memory: its table needs about %,d MB and --max-memory is %,d MB;"
                            + " give fewer rows or more memory",
                    workload.name(),
                    (workload.tableBytes() >> 20) + 1,
                    allowed >> 20));
        }
    }

    /** How many of so many runs may go at once, for all their tables to stay within the memory allowed for one. */
    public int fitting(int runs) {
        long fit = conditions.limits().maxMemoryBytes() / Math.max(1, workload.tableBytes());
        return (int) Math.max(1, Math.min(runs, fit));
    }

    /** Sums up one variant's runs. */
    public Result result(String variant, List<Run> runs) {
        Map<String, String> settings = new LinkedHashMap<>(conditions.settings());
        settings.putAll(workload.settings());
        List<String> setUp = new ArrayList<>(workload.description().lines().toList());
        setUp.addAll(List.of(conditions.describeMachine(), "Each run: " + conditions.describeRun()));
        return Result.of(conditions.engine(), workload.name(), variant, conditions.clients(), settings, setUp, runs);
    }
}
