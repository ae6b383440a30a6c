package io.tuplock.internal.jmh.forks;

import java.util.Map;

/**
 * A benchmark as one trial runs it.
 *
 * @param method its class's name and its own, with a dot between
 * @param parameters those of JMH that all arms have
 * @param description what an operation is, in a sentence
 * @param leastConflictsPercent below this share of conflicts it gives no verdict
 */
public record BenchmarkCase(
        String name,
        String method,
        Map<String, String> parameters,
        int threads,
        String description,
        int leastConflictsPercent) {}
