package io.tuplock.internal.study;

import io.tuplock.internal.compare.Plan;
import io.tuplock.internal.compare.Trial;
import io.tuplock.internal.document.Document;
import io.tuplock.internal.document.TextTable;
import io.tuplock.internal.labaccess.Lab;
import io.tuplock.internal.results.Caps;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.results.Results.Group;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.statistics.Estimate;
import io.tuplock.internal.statistics.Sample;
import io.tuplock.internal.statistics.Verdict;
import io.tuplock.internal.teller.Tellers;
import io.tuplock.internal.text.Figures;
import io.tuplock.internal.text.Published;
import io.tuplock.internal.text.VerdictText;
import io.tuplock.internal.text.Warnings;
import io.tuplock.internal.text.WhyText;
import io.tuplock.lab.Experiment;
import io.tuplock.lab.Options;
import io.tuplock.lab.Setup;
import io.tuplock.model.Counter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The published experiment on several core counts, beside what was published. Every sentence follows from the runs. */
public final class LockInUpdateStudy {
    private static final String NO_REFETCH = "no-refetch";
    private static final String LOCK_IN_UPDATE = "lock-in-update";
    private static final String COMBINED = "combined";
    private static final int USUAL_ROUNDS = 8;
    private static final String AGREE = "we agree";
    private static final String OPEN = "these runs cannot say";

    private final List<Group> high;
    private final List<Group> low;
    private final double tolerance;
    private final GainSearch search;

    private LockInUpdateStudy(Results results) {
        high = judged(results, Tellers.HIGH_CONTENTION);
        low = judged(results, Tellers.LOW_CONTENTION);
        tolerance = results.tolerancePercent();
        search = new GainSearch(
                results,
                high.stream()
                        .map(group -> new GainSearch.Finding(
                                cores(group) + " cores", true, group.baseline(), named(group, COMBINED)))
                        .toList());
    }

    /** The control loads a million rows for each round, so it gets only the two ends of the core counts. */
    public static Plan plan(Setup given, List<Integer> cores, boolean searches, List<String> command) {
        Setup setup = Setup.of(Options.CLIENTS, Published.CLIENTS)
                .with(Options.JOBS, Published.JOBS)
                .with(given);
        if (Stream.of(Options.ROUNDS, Options.PRECISION).noneMatch(given::has)) {
            setup = setup.with(Options.ROUNDS, USUAL_ROUNDS);
        }
        List<Trial> trials = new ArrayList<>();
        for (int count : cores) {
            boolean atAnEnd = count == cores.get(0) || count == cores.get(cores.size() - 1);
            Lab.plan(Experiment.of(setup).with(Options.CORES, count)).trials().stream()
                    .filter(trial -> atAnEnd || !trial.title().startsWith(Tellers.LOW_CONTENTION.name()))
                    .forEach(trials::add);
        }
        if (searches) {
            trials.addAll(GainSearch.trials(setup));
        }
        return Plan.of(command, trials, setup.get(Options.SEED).orElse(1L));
    }

    /** The study's account of its results. */
    public static void write(Results results, Document page) {
        LockInUpdateStudy study = new LockInUpdateStudy(results);
        if (study.high.isEmpty() && study.low.isEmpty()) {
            page.paragraph("There are too few runs for an interval: give --rounds " + EngineKind.SIM.fewestRuns()
                    + " or more.");
        } else {
            study.tables(page);
            study.findings(page.verdict());
        }
        page.warnings(Warnings.missedPrecision(results.groups()).stream().toList());
    }

    /** Judged again so that the intervals hold over all core counts at once, since the findings pick out the best. */
    private static List<Group> judged(Results results, Tellers workload) {
        List<Group> groups = withIntervals(results, workload);
        int comparisons = groups.size() * (Published.VARIANTS.size() - 1);
        return groups.stream()
                .map(group -> widened(group, comparisons, results.tolerancePercent()))
                .toList();
    }

    private static Group widened(Group group, int comparisons, double tolerance) {
        List<Result> all = new ArrayList<>(List.of(group.baseline()));
        group.contenders().forEach(result -> all.add(result.against(group.baseline(), comparisons, tolerance)));
        return new Group(all);
    }

    private static List<Group> withIntervals(Results results, Tellers workload) {
        return results.groups().stream()
                .filter(group -> group.baseline().workload().equals(workload.name()))
                .filter(group -> group.results().size() == Published.VARIANTS.size())
                .filter(group -> group.contenders().stream().allMatch(result -> result.change() != null))
                .toList();
    }

    private void tables(Document page) {
        for (List<Group> groups : List.of(high, low)) {
            if (!groups.isEmpty()) {
                Result first = groups.get(0).baseline();
                page.heading(first.workload() + ", modelled: change in throughput against master");
                page.notes(first.setUp().stream()
                        .map(line -> line.replaceFirst(" \\d+ modelled cores?;", ""))
                        .toList());
                page.table(byCores(groups));
            }
        }
        if (!high.isEmpty()) {
            Group best = bestForCombined();
            page.heading("Where the time goes: " + VerdictText.subject(best) + ", " + VerdictText.where(best));
            WhyText.tables(best).all().forEach(page::table);
            search.table(page);
        }
    }

    private TextTable byCores(List<Group> groups) {
        TextTable table = new TextTable(
                "<cores",
                "runs",
                "master tps",
                "conflicts",
                "pages",
                NO_REFETCH,
                LOCK_IN_UPDATE,
                COMBINED,
                "0001 after 0002");
        for (Group group : groups) {
            Result master = group.baseline();
            List<String> row = new ArrayList<>(List.of(
                    cores(group),
                    Figures.whole(master.runs().size()),
                    Figures.whole(master.tps()),
                    Figures.share(master.conflictShare()),
                    Figures.whole(Sample.of(master.runs(), Run::finalPages).mean())));
            group.contenders().forEach(result -> row.add(Figures.withMargin(change(result))));
            row.add(Figures.withMargin(change(onTop(group, groups.size()))));
            table.row(row);
        }
        Group any = groups.get(0);
        List<String> published = new ArrayList<>(List.of("published", "5", "", "", ""));
        any.contenders()
                .forEach(result ->
                        published.add(Published.finding(result, any.baseline()).orElse("")));
        published.add("left open");
        return table.row(published);
    }

    private void findings(Document page) {
        page.heading("The publication and the model");
        page.paragraph(
                "Korotkov and Borisov (pgsql-hackers, March 2023) measured 5 runs of 600 s and gave no core count."
                        + " Our runs are far shorter, so our table has had less time to grow (-T lengthens them)."
                        + " Our figures are modelled, with 95% intervals, and no cost is fitted to theirs.");
        List<String> findings = new ArrayList<>();
        if (!high.isEmpty()) {
            Group best = bestForCombined();
            Result combined = named(best, COMBINED);
            findings.add("They found combined 5% to 7% faster at high contention: "
                    + byOutcome(high, group -> againstTheGain(change(named(group, COMBINED))))
                    + " At its best, on " + cores(best) + " cores, "
                    + VerdictText.sentence(combined, best.baseline(), tolerance)
                    + WhyText.sentence(combined, best.baseline())
                            .map(why -> " " + why)
                            .orElse(""));
            findings.add("They saw no effect of no-refetch (0001) alone, and could resolve about 2%: "
                    + byOutcome(high, group -> within(Published.RESOLUTION, List.of(named(group, NO_REFETCH)))));
        }
        if (!low.isEmpty()) {
            findings.add("They found all four within 0.7% at low contention: "
                    + byOutcome(low, group -> within(Verdict.DEFAULT_TOLERANCE, group.contenders())));
        }
        clientLimit().ifPresent(findings::add);
        page.bullets(findings);
        if (!high.isEmpty()) {
            page.heading("The most that combined gains").bullets(search.answer());
            page.heading("Does 0001 add anything to 0002?").paragraph(answer());
        }
    }

    private Optional<String> clientLimit() {
        List<Group> bound = high.stream()
                .filter(group -> Caps.on(group.baseline()).isPresent())
                .toList();
        return bound.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "At high contention " + byOutcome(bound, group -> "the client threads bound the throughput")
                                + " That can hide a gain in the server; -j 50 lifts it.");
    }

    private String answer() {
        List<Verdict> verdicts =
                high.stream().map(group -> onTop(group, high.size()).verdict()).toList();
        String inShort;
        if (verdicts.contains(Verdict.FASTER)) {
            inShort = verdicts.contains(Verdict.SLOWER) ? "It depends on the machine." : "Yes, on some machines.";
        } else {
            inShort = verdicts.contains(Verdict.UNRESOLVED) ? "Nothing that these runs can show." : "No.";
        }
        double most = high.stream()
                .mapToDouble(group -> change(onTop(group, high.size())).high())
                .max()
                .orElseThrow();
        Group best = bestForCombined();
        double saved = named(best, LOCK_IN_UPDATE).perConflict(Counter.FETCH_ROW_VERSION)
                - named(best, COMBINED).perConflict(Counter.FETCH_ROW_VERSION);
        return inShort + " Against lock-in-update, combined is "
                + byOutcome(
                        high,
                        group -> Objects.requireNonNull(
                                        onTop(group, high.size()).verdict())
                                .label())
                + " These intervals hold together, and allow a gain of at most " + Figures.signed(most, 1)
                + "%. What 0001 saves is " + Figures.fixed(saved, 1)
                + " fetch by TID per conflict, with its pin and shared page lock."
                + (verdicts.contains(Verdict.UNRESOLVED) ? " More --rounds would narrow the intervals." : "");
    }

    /** To agree, an interval must meet their range and stay within what they could resolve of it. */
    static String againstTheGain(Estimate change) {
        if (change.high() < Published.LEAST_GAIN) {
            return "we disagree, and find less,";
        } else if (change.low() > Published.GREATEST_GAIN) {
            return "we disagree, and find more,";
        }
        if (change.low() >= Published.LEAST_GAIN - Published.RESOLUTION
                && change.high() <= Published.GREATEST_GAIN + Published.RESOLUTION) {
            return AGREE;
        }
        return change.low() > 0 ? "we find a gain, but cannot confirm its size," : OPEN;
    }

    private static String within(double percent, List<Result> results) {
        if (results.stream().map(LockInUpdateStudy::change).anyMatch(c -> c.low() > percent || c.high() < -percent)) {
            return "we disagree, and find a larger change,";
        }
        return results.stream().allMatch(result -> Verdict.of(change(result), percent) == Verdict.SAME) ? AGREE : OPEN;
    }

    /** Such as {@code we agree on 8, 16 cores; these runs cannot say on 32 cores.} */
    private static String byOutcome(List<Group> groups, Function<Group, String> outcome) {
        Map<String, String> coresByOutcome = new LinkedHashMap<>();
        groups.forEach(group -> coresByOutcome.merge(outcome.apply(group), cores(group), (a, b) -> a + ", " + b));
        return coresByOutcome.entrySet().stream()
                .map(entry ->
                        entry.getKey() + " on " + entry.getValue().replaceFirst(", (\\d+)$", " and $1") + " cores")
                .collect(Collectors.joining("; ", "", "."));
    }

    private Group bestForCombined() {
        return high.stream()
                .max(Comparator.comparingDouble(
                        group -> change(named(group, COMBINED)).percent()))
                .orElseThrow();
    }

    private Result onTop(Group group, int comparisons) {
        return named(group, COMBINED).against(named(group, LOCK_IN_UPDATE), comparisons, tolerance);
    }

    private static Result named(Group group, String variant) {
        return group.results().stream()
                .filter(result -> result.variant().equals(variant))
                .findFirst()
                .orElseThrow();
    }

    private static Estimate change(Result result) {
        return Objects.requireNonNull(result.change());
    }

    private static String cores(Group group) {
        return group.baseline().settings().getOrDefault("cores", "?");
    }
}
