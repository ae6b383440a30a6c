package io.tuplock.lab;

import io.tuplock.internal.report.Account;
import io.tuplock.internal.report.Reports;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.results.ResultsJson;
import java.util.List;
import java.util.function.Function;

/** All that an experiment found. */
public final class Outcome {
    private final Results results;

    Outcome(Results results) {
        this.results = results;
    }

    /**
     * One arm against the baseline.
     *
     * @throws IllegalArgumentException if no such arm was compared, or it was on several workloads or engines
     */
    public Change change(String arm) {
        return only(arm, changes(), Change::arm, "arms that are compared with the baseline");
    }

    /** Every arm but the baseline, on each engine and workload. */
    public List<Change> changes() {
        return results.groups().stream()
                .flatMap(group -> group.contenders().stream()
                        .map(result -> new Change(result, group.baseline(), results.tolerancePercent())))
                .toList();
    }

    /**
     * One arm's own figures. It may be the baseline.
     *
     * @throws IllegalArgumentException if no such arm ran, or it ran on several workloads or engines
     */
    public ArmFigures arm(String arm) {
        return only(arm, arms(), ArmFigures::arm, "arms");
    }

    /** Every arm, on each engine and workload. */
    public List<ArmFigures> arms() {
        return results.groups().stream()
                .flatMap(group -> group.results().stream())
                .map(ArmFigures::new)
                .toList();
    }

    /** False if the thread was interrupted. */
    public boolean isComplete() {
        return results.complete();
    }

    /** Every run's figures, as {@code --json} saves them and {@code tuplock report} reads them. */
    public String json() {
        return ResultsJson.format(results);
    }

    /** The report as one web page. */
    public String html() {
        return Reports.of(results, Account.NONE).html();
    }

    /** The report as {@code tuplock compare} prints it. */
    @Override
    public String toString() {
        return Reports.of(results, Account.NONE).plain();
    }

    private static <T> T only(String arm, List<T> all, Function<T, String> name, String what) {
        List<T> found =
                all.stream().filter(each -> name.apply(each).equals(arm)).toList();
        if (found.size() != 1) {
            throw new IllegalArgumentException("'" + arm + "' stands " + found.size() + " times among the " + what
                    + ": " + all.stream().map(name).toList());
        }
        return found.get(0);
    }
}
