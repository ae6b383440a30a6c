package io.tuplock.internal.verify;

import io.tuplock.internal.scenario.Premises;
import io.tuplock.variant.Variant;
import java.util.List;
import java.util.Optional;

/**
 * What a {@link SearchRequest} came to.
 *
 * @param reports in order, up to the first that has a finding
 * @param programs how many generated programs ran
 * @param schedules of scenarios and programs together
 * @param aborts the schedules in which the variant aborted a transaction on purpose
 * @param drewAtRandom whether the variant or the SQL drew a random number
 * @param linesMissed the lines of the variant with a branch that never ran; nothing if that was not measured
 * @param onPostgres for each bug of PostgreSQL 18 that a user's scenario can reach, a run with that bug
 */
public record SearchResult(
        Variant variant,
        Depth depth,
        Premises premises,
        List<Report> reports,
        long programs,
        long schedules,
        long aborts,
        boolean drewAtRandom,
        Optional<List<String>> linesMissed,
        List<Counterexample> onPostgres,
        Optional<Counterexample> counterexample) {

    /** Whether the reference explained every outcome, and no schedule did what a question asked about. */
    public boolean passed() {
        return counterexample.isEmpty();
    }

    /** One line that says what was shown, and what was not. */
    public String verdict() {
        return counterexample
                .map(found -> found.finding().fault().headline().replaceAll("\\s*\\R\\s*", " "))
                .orElseGet(() -> PassedText.passed(this));
    }

    /** Unless it passed, throws an {@link AssertionError} with the story of the smallest run that fails */
    public SearchResult assertPassed() {
        counterexample.ifPresent(found -> {
            throw new AssertionError(variant.name() + " fails " + ReportText.story(found) + "\n" + verdict()
                    + "\nFor a file that tuplock replay runs, call scheduleFile on the outcome's failure().");
        });
        return this;
    }
}
