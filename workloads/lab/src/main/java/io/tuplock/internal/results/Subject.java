package io.tuplock.internal.results;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a result is of.
 *
 * @param arm its name among the arms of its comparison
 * @param settings every option that shaped the runs, by its long name without dashes, such as {@code cores}
 * @param setUp the same in a few sentences, for under a heading
 */
public record Subject(
        EngineKind engine,
        String workload,
        String arm,
        String variant,
        int clients,
        Map<String, String> settings,
        List<String> setUp) {

    /** The setting that names a JMH benchmark. Its transactions are the benchmark's operations. */
    public static final String BENCHMARK = "benchmark";
    /** The setting of a case that is about conflicts: the percentage of updates below which it has no verdict. */
    public static final String LEAST_CONFLICTS = "least-conflicts";

    /** With one more sentence of set-up. */
    public Subject noting(String sentence) {
        return new Subject(
                engine,
                workload,
                arm,
                variant,
                clients,
                settings,
                Stream.concat(setUp.stream(), Stream.of(sentence)).toList());
    }
}
