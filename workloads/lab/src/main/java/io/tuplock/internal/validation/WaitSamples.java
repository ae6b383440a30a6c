package io.tuplock.internal.validation;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Looks at what backends wait for. A sample is a line with a word for each: its wait event, or {@link #RUNNING}. */
final class WaitSamples {
    static final String RUNNING = "running";

    private WaitSamples() {}

    /** Each event's share. Samples taken while clients came or went are left out. */
    static Map<String, Double> shares(List<String> samples, int clients) {
        List<String> seen = samples.stream()
                .filter(sample -> !sample.isBlank())
                .map(sample -> List.of(sample.split(" ")))
                .filter(backends -> backends.size() == clients)
                .flatMap(List::stream)
                .toList();
        return seen.stream()
                .filter(word -> !word.equals(RUNNING))
                .collect(Collectors.groupingBy(
                        word -> word, TreeMap::new, Collectors.summingDouble(word -> 1.0 / seen.size())));
    }
}
