package io.tuplock.internal.verify;

import static io.tuplock.internal.verify.ReportText.count;

import io.tuplock.internal.explore.Grain;
import io.tuplock.internal.scenario.BuiltInScenarios;
import io.tuplock.internal.scenario.Question;
import io.tuplock.model.SqlState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The last line of a search that found nothing: what it showed, and what it did not. */
final class PassedText {
    private static final int LINES_NAMED = 10;

    private PassedText() {}

    static String passed(SearchResult result) {
        return "PASSED: no fault in " + result.variant().name() + " on " + count(result.schedules(), "schedule")
                + ". Shown: " + String.join("; ", shown(result)) + ". Not shown: "
                + String.join("; ", notShown(result)) + "."
                + (result.onPostgres().isEmpty()
                        ? ""
                        : " PostgreSQL 18 itself can go wrong here, as above: "
                                + PostgresBugs.names(result.onPostgres().stream()
                                        .flatMap(found -> found.finding().scenario().premises().bugs().stream())
                                        .toList())
                                + ".");
    }

    private static List<String> shown(SearchResult result) {
        List<String> shown = new ArrayList<>();
        shown.add("the reference explains every outcome"
                + (result.variant().abortsTransactions()
                        ? ", given that the variant aborts transactions on purpose, as it did in "
                                + count(result.aborts(), "schedule")
                        : ""));
        Question question = result.premises().question();
        question.sqlStates().forEach(state -> shown.add("no session got " + state));
        if (!question.checks().isEmpty()) {
            shown.add("every check held");
        }
        Map<String, Integer> bySearch = new LinkedHashMap<>();
        result.reports()
                .forEach(
                        report -> bySearch.merge(ReportText.describe(report.stage(), result.depth()), 1, Integer::sum));
        bySearch.forEach((search, scenarios) -> shown.add(count(scenarios, "scenario") + " " + search));
        if (result.programs() > 0) {
            shown.add(count(result.programs(), "generated program"));
        }
        if (result.linesMissed().filter(List::isEmpty).isPresent()) {
            shown.add("every branch of the variant ran");
        }
        return shown;
    }

    private static List<String> notShown(SearchResult result) {
        List<String> not = new ArrayList<>();
        List<Report> reports = result.reports();
        not.add(
                reports.stream()
                                .anyMatch(
                                        report -> !report.scenario().dialogues().isEmpty())
                        ? "more clients or transactions, or other random values"
                        : result.programs() > 0 ? "programs other than these" : "scenarios other than these");
        reports.stream()
                .filter(report -> BuiltInScenarios.isUsersSql(report.scenario()))
                .forEach(report -> report.constantErrors().stream()
                        .filter(error -> !error.sqlState().equals(SqlState.IN_FAILED_SQL_TRANSACTION))
                        .forEach(error -> not.add("a run of "
                                + report.scenario().name() + " without an error, since in every schedule " + error)));
        long planned = reports.stream().filter(Report::leftPlans).count();
        if (planned > 0) {
            not.add("the other combinations of plans of " + count(planned, "scenario"));
        }
        if (result.drewAtRandom()) {
            not.add("other random numbers than --seed " + result.depth().seed() + " gives");
        }
        long partial =
                reports.stream().filter(report -> !report.stage().isComplete()).count();
        if (partial > 0) {
            not.add("the other schedules of " + count(partial, "scenario"));
        }
        if (result.programs() > 0) {
            not.add("most schedules of the generated programs");
        }
        if (result.depth().grain() == Grain.COARSE && !reports.isEmpty()) {
            not.add(
                    "switches under a latch, and other orders of hint bits and pruning, which only --under-latches searches in full");
        }
        if (result.variant().changesQueueOrder()) {
            not.add("that the variant's order of service is fair");
        }
        long unseen = reports.stream()
                .filter(report -> !report.stage().isRandom())
                .mapToLong(report -> report.notUnderMaster().size())
                .sum();
        if (unseen > 0) {
            not.add("that master can give " + count(unseen, "of the outcome").replaceFirst("outcomes?$", "outcomes"));
        }
        if (reports.stream()
                .anyMatch(report ->
                        report.stage().isRandom() && !report.notUnderMaster().isEmpty())) {
            not.add("that master has the same outcomes where both were sampled at random");
        }
        result.linesMissed()
                .filter(lines -> !lines.isEmpty())
                .ifPresent(lines -> not.add("the code that never ran, which is all or one branch of "
                        + String.join(", ", lines.subList(0, Math.min(LINES_NAMED, lines.size())))
                        + (lines.size() > LINES_NAMED ? " and " + (lines.size() - LINES_NAMED) + " more lines" : "")));
        if (result.linesMissed().isEmpty()
                && Coverage.usersClass(result.variant()).isPresent()) {
            not.add(
                    "that every branch of the variant ran, which is measured only for one that is given by its name or file");
        }
        List<String> fields = HiddenState.fieldsOf(result.variant());
        if (!fields.isEmpty()) {
            not.add("races on the variant's fields, which belong in its VariantRuntime: " + String.join(", ", fields));
        }
        if (reports.stream()
                        .anyMatch(report -> report.usedKeyShare()
                                && !report.stage().isComplete()
                                && BuiltInScenarios.isUsersSql(report.scenario()))
                && result.onPostgres().isEmpty()) {
            not.add("that PostgreSQL 18's bugs are out of reach");
        }
        return not;
    }
}
