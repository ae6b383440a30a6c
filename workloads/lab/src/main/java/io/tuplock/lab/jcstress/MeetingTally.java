package io.tuplock.lab.jcstress;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Counts the samples in which the actors met, for each test, or for each variant of each. */
final class MeetingTally {
    private static final class Samples {
        long all;
        long met;
    }

    private final Map<String, Samples> samples = new TreeMap<>();
    private final List<String> variants;

    /** @param variants those that must each have met, in every test that has run any of them */
    MeetingTally(List<String> variants) {
        this.variants = variants;
    }

    /** Names a test that is untested unless a sample of it follows. */
    void expect(String test) {
        samplesOf(test, "");
    }

    void add(String test, String outcome, long count) {
        add(samplesOf(test, ""), outcome, count);
        if (variants.size() > 1 && variants.stream().anyMatch(variant -> isUnder(variant, outcome))) {
            for (String variant : variants) {
                add(samplesOf(test, " under " + variant), outcome, isUnder(variant, outcome) ? count : 0);
            }
        }
    }

    List<String> lines() {
        return samples.entrySet().stream()
                .map(entry -> String.format(
                        Locale.ROOT,
                        "%,12d of %,12d samples met  %s",
                        entry.getValue().met,
                        entry.getValue().all,
                        entry.getKey()))
                .toList();
    }

    /** Those that had no sample, or with {@code mustMeet}, none in which the actors met. */
    List<String> untested(boolean mustMeet) {
        return samples.entrySet().stream()
                .filter(entry -> (mustMeet ? entry.getValue().met : entry.getValue().all) == 0)
                .map(Map.Entry::getKey)
                .toList();
    }

    private Samples samplesOf(String test, String suffix) {
        return samples.computeIfAbsent(test.replaceFirst("^(\\p{Ll}\\w*\\.)+", "") + suffix, unused -> new Samples());
    }

    private static void add(Samples counted, String outcome, long count) {
        counted.all += count;
        counted.met += Meeting.happenedIn(outcome) ? count : 0;
    }

    private static boolean isUnder(String variant, String outcome) {
        return outcome.replaceFirst(Meeting.ANY, "").startsWith(variant + ": ");
    }
}
