package io.tuplock.lab;

import io.tuplock.internal.verify.Report;
import java.util.List;

/** What a {@link Search} found in one scenario. */
public final class ScenarioOutcome {
    private final Report report;
    private final String line;

    ScenarioOutcome(Report report, String line) {
        this.report = report;
        this.line = line;
    }

    public String name() {
        return report.scenario().name();
    }

    public int sessions() {
        return report.scenario().sessions();
    }

    public long schedules() {
        return report.schedules();
    }

    public boolean passed() {
        return report.finding().isEmpty();
    }

    /** Whether every schedule was covered: false if the search was bounded or random, or stopped at a failure. */
    public boolean isComplete() {
        return passed() && report.stage().isComplete();
    }

    /** Each different result, as text: all that the clients saw, and the tables at the end. */
    public List<String> outcomes() {
        return List.copyOf(report.outcomes());
    }

    /** Those of the {@link #outcomes} that the same search of {@code master} did not reach. */
    public List<String> notUnderMaster() {
        return List.copyOf(report.notUnderMaster());
    }

    /** Its line in the table of {@code tuplock verify}. */
    @Override
    public String toString() {
        return line;
    }
}
