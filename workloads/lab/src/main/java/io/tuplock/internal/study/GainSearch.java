package io.tuplock.internal.study;

import io.tuplock.internal.compare.Trial;
import io.tuplock.internal.document.Document;
import io.tuplock.internal.document.TextTable;
import io.tuplock.internal.labaccess.Lab;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.results.Results.Group;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.statistics.Estimate;
import io.tuplock.internal.statistics.Sample;
import io.tuplock.internal.teller.Tellers;
import io.tuplock.internal.text.Figures;
import io.tuplock.internal.text.Published;
import io.tuplock.internal.text.WhyText;
import io.tuplock.lab.Experiment;
import io.tuplock.lab.Options;
import io.tuplock.lab.Setup;
import io.tuplock.model.Counter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Looks for a set-up in which {@code combined} gains what was published, among those that the publication leaves open. */
final class GainSearch {
    private static final Setup FEW_THREADS = Setup.of(Options.CORES, 64).with(Options.JOBS, Published.JOBS);

    /** Every client has a thread, and every thread and backend a core, so nothing but the server bounds the load. */
    private static final Setup NO_BOUND =
            Setup.of(Options.CORES, 2 * Published.CLIENTS).with(Options.JOBS, Published.CLIENTS);

    /** @param isTheirs whether it has their 100 rows */
    private record Place(String name, Setup setup, boolean isTheirs) {}

    private static final List<Place> PLACES = List.of(
            new Place("16 threads", Setup.of(Options.CORES, 32).with(Options.JOBS, 16), true),
            new Place("50 threads", NO_BOUND, true),
            new Place("in a block", FEW_THREADS.with(Options.TRANSACTION_BLOCK, true), true),
            new Place("in a block, 50 threads", NO_BOUND.with(Options.TRANSACTION_BLOCK, true), true),
            new Place("by key, 50 threads", NO_BOUND.with(Options.INDEX, true), true),
            new Place(
                    "a table kept young, 50 threads", NO_BOUND.with(Options.VACUUM_EVERY, Duration.ofMillis(5)), true),
            new Place("an older table", FEW_THREADS.with(Options.WARMUP, Duration.ofMillis(500)), true),
            new Place(
                    "10 rows by key, 50 threads",
                    NO_BOUND.with(Options.INDEX, true).with(Options.ROWS, 10),
                    false),
            new Place(
                    "1 row by key, 50 threads",
                    NO_BOUND.with(Options.INDEX, true).with(Options.ROWS, 1),
                    false));

    /** A comparison of combined with master, and where it was made. */
    record Finding(String place, boolean isTheirs, Result master, Result combined) {
        Estimate change() {
            return Objects.requireNonNull(combined.change());
        }

        double pageLockShare() {
            return WhyText.micros(master, WaitEvent.BUFFER_CONTENT.label())
                    / master.timeSplitMicros().values().stream()
                            .mapToDouble(Double::doubleValue)
                            .sum();
        }

        /** Of the exclusive page locks that updates take. */
        double shareOfLocksSaved() {
            return 1 - exclusiveLocks(combined) / exclusiveLocks(master);
        }

        private static double exclusiveLocks(Result result) {
            return (double) result.count(Counter.BUFFER_LOCK_EXCLUSIVE) / result.transactions();
        }
    }

    private final List<Finding> findings;

    /** @param asPublished what the study found on each core count */
    GainSearch(Results results, List<Finding> asPublished) {
        List<Group> groups = results.groups().stream()
                .filter(group -> group.results().size() == 2)
                .toList();
        findings = new ArrayList<>(asPublished);
        IntStream.range(0, groups.size())
                .mapToObj(i -> new Finding(
                        groups.get(i).baseline().settings().get("cores") + " cores, "
                                + PLACES.get(i).name(),
                        PLACES.get(i).isTheirs(),
                        groups.get(i).baseline(),
                        groups.get(i).contenders().get(0)))
                .filter(finding -> finding.combined().change() != null)
                .forEach(findings::add);
    }

    static List<Trial> trials(Setup common) {
        Setup pair = common.withText(Options.VARIANTS, "master,combined")
                .with(Options.WORKLOAD, Tellers.HIGH_CONTENTION.name())
                .with(Options.TABLES, "shared");
        return PLACES.stream()
                .map(place -> Lab.plan(Experiment.of(pair.with(place.setup())))
                        .trials()
                        .get(0))
                .toList();
    }

    void table(Document page) {
        TextTable table = new TextTable(
                "<set-up", "master tps", "conflicts", "pages", "page-lock wait", "locks saved", "combined");
        for (Finding finding : findings) {
            table.row(
                    finding.place(),
                    Figures.whole(finding.master().tps()),
                    Figures.share(finding.master().conflictShare()),
                    Figures.whole(
                            Sample.of(finding.master().runs(), Run::finalPages).mean()),
                    Figures.share(finding.pageLockShare()),
                    Figures.share(finding.shareOfLocksSaved()),
                    Figures.withMargin(finding.change()));
        }
        page.heading("Where could combined gain 5% to 7%? Modelled, with 50 clients")
                .paragraph("The page-lock wait is a share of a transaction's time under master. The locks saved are a"
                        + " share of the exclusive page locks of updates.")
                .table(table);
    }

    /** The most that was found with their 100 rows, why it is no more, and what fewer rows give. */
    List<String> answer() {
        Comparator<Finding> byGain =
                Comparator.comparingDouble(finding -> finding.change().percent());
        List<Finding> theirs = findings.stream().filter(Finding::isTheirs).toList();
        Finding best = theirs.stream().max(byGain).orElseThrow();
        double most = theirs.stream()
                .mapToDouble(finding -> finding.change().high())
                .max()
                .orElseThrow();
        Finding mostWaiting = theirs.stream()
                .max(Comparator.comparingDouble(Finding::pageLockShare))
                .orElseThrow();
        List<String> sentences = new ArrayList<>(List.of(
                "With 100 rows, the largest gain is " + gain(best) + ". "
                        + (most < Published.LEAST_GAIN
                                ? "No interval reaches 5%: the most that any allows is "
                                : "The most that any interval allows is ")
                        + Figures.signed(most, 1) + "%.",
                "What combined saves is " + Figures.fixed(savedForEachConflict(best), 1)
                        + " page locks in each conflict. Taking one is a small part of a transaction's work, so the gain"
                        + " has to come from waiting for them. With 100 rows that is at most "
                        + Figures.share(mostWaiting.pageLockShare()) + " of the time (" + mostWaiting.place()
                        + "), and there combined saves " + Figures.share(mostWaiting.shareOfLocksSaved())
                        + " of the exclusive locks."));
        findings.stream()
                .filter(finding -> !finding.isTheirs())
                .max(byGain)
                .ifPresent(fewer -> sentences.add("With fewer rows than theirs, the largest gain is " + gain(fewer)
                        + ". There " + Figures.share(fewer.master().conflictShare()) + " of updates conflict, and "
                        + Figures.share(fewer.pageLockShare()) + " of the time is spent waiting for page locks."));
        return sentences;
    }

    private static String gain(Finding finding) {
        return Figures.percent(finding.change()) + " (" + Figures.interval(finding.change()) + "), on "
                + finding.place();
    }

    private static double savedForEachConflict(Finding finding) {
        return List.of(Counter.BUFFER_LOCK_EXCLUSIVE, Counter.BUFFER_LOCK_SHARED).stream()
                .mapToDouble(locks ->
                        finding.master().perConflict(locks) - finding.combined().perConflict(locks))
                .sum();
    }
}
