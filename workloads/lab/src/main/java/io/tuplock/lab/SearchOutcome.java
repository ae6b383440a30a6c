package io.tuplock.lab;

import io.tuplock.internal.scenario.Scenario;
import io.tuplock.internal.verify.ReportText;
import io.tuplock.internal.verify.SearchResult;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** All that a {@link Search} found. */
public final class SearchOutcome {
    private final SearchResult result;
    private final ReportText text;

    SearchOutcome(SearchResult result, List<Scenario> scenarios) {
        this.result = result;
        text = new ReportText(scenarios, result.depth());
    }

    /** Whether there was no fault, and no schedule did what {@link Search#find} or {@link Search#check} asked about. */
    public boolean passed() {
        return result.passed();
    }

    /** Unless it passed, throws an {@link AssertionError} with the smallest failing run in columns. */
    public SearchOutcome assertPassed() {
        result.assertPassed();
        return this;
    }

    /** One line that says what was shown, and what was not. */
    public String verdict() {
        return result.verdict();
    }

    /** The smallest run found that has the fault, or that answers the question. */
    public Optional<FailingSchedule> failure() {
        return result.counterexample().map(FailingSchedule::new);
    }

    /** For each bug of PostgreSQL 18 that the SQL can reach, a run with that bug. These do not fail the search. */
    public List<FailingSchedule> onPostgres() {
        return result.onPostgres().stream().map(FailingSchedule::new).toList();
    }

    /** In order, up to the one that failed. The generated programs are not among them. */
    public List<ScenarioOutcome> scenarios() {
        return result.reports().stream()
                .map(report -> new ScenarioOutcome(report, text.line(report)))
                .toList();
    }

    /** How many schedules ran, of scenarios and generated programs together. */
    public long schedules() {
        return result.schedules();
    }

    /** How many generated programs ran. */
    public long programs() {
        return result.programs();
    }

    /** The table and the verdict, much as {@code tuplock verify} prints them. */
    @Override
    public String toString() {
        StringJoiner lines = new StringJoiner("\n").add(text.heading());
        result.reports().forEach(report -> lines.add(text.line(report)));
        if (result.programs() > 0) {
            lines.add(text.programsLine(result));
        }
        result.onPostgres().forEach(found -> lines.add("\n" + ReportText.onPostgres(found)));
        result.counterexample().ifPresent(found -> lines.add("\n" + ReportText.story(found)));
        return lines.add("\n" + verdict()).toString();
    }
}
