package io.tuplock.internal.study;

import io.tuplock.internal.compare.Plan;
import io.tuplock.internal.document.Document;
import io.tuplock.internal.document.TextTable;
import io.tuplock.internal.report.Account;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.results.Results.Group;
import io.tuplock.internal.statistics.Estimate;
import io.tuplock.internal.statistics.Verdict;
import io.tuplock.internal.text.Figures;
import io.tuplock.internal.validation.Effect;
import io.tuplock.lab.Options;
import io.tuplock.lab.Setup;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Ranks variants where a few rows are hot, with what was measured beside it. Every sentence follows from the runs. */
public final class HotRowStudy implements Account {
    private static final String FAIR = "fair-queue";
    private static final String ADAPTIVE = "adaptive-queue";
    private static final List<String> USUAL_VARIANTS =
            List.of("master", FAIR, ADAPTIVE, "wake-after-release", "spin", "early-release");

    private final List<HotRowCase> cases;

    public HotRowStudy() {
        this(HotRowCase.all());
    }

    HotRowStudy(List<HotRowCase> cases) {
        this.cases = cases;
    }

    public Plan plan(Setup given, List<String> command) {
        // None of the usual variants changes how a table grows, so that need not be tried first.
        Setup setup = given.has(Options.VARIANTS)
                ? given
                : Setup.of(Options.TABLES, "shared")
                        .withText(Options.VARIANTS, String.join(",", USUAL_VARIANTS))
                        .with(given);
        Setup common = setup.has(Options.ROUNDS) ? setup : setup.with(Options.ROUNDS, EngineKind.SIM.fewestRuns());
        return Plan.of(
                command,
                cases.stream().map(each -> each.trial(common)).toList(),
                common.get(Options.SEED).orElse(1L));
    }

    @Override
    public void write(Results results, Document page) {
        if (!results.complete()) {
            page.paragraph("The study was stopped before its last case, so it ranks nothing.");
            return;
        }
        Map<HotRowCase, Group> groups = new LinkedHashMap<>();
        for (int i = 0; i < cases.size(); i++) {
            groups.put(cases.get(i), results.groups().get(i));
        }
        Group first = results.groups().get(0);
        String baseline = first.baseline().name();
        page.notes(List.of(
                "Each transaction updates one random row, alone (autocommit) or between BEGIN and COMMIT (block).",
                "Modelled, in " + Figures.count(first.baseline().runs().size(), "round") + " with the "
                        + first.baseline().settings().get("costs") + " costs. More than 2 cores is extrapolation."));
        page.heading("Throughput: change against " + baseline + ", with its 95% margin")
                .table(table(groups, "tps", HotRowStudy::throughput, HotRowStudy::throughputRatio));
        page.heading("The 99th percentile of latency, over that of " + baseline + ", with no interval")
                .table(table(groups, "us", HotRowStudy::tail, (result, group) -> 1 / tailRatio(result, group)));
        page.heading("Throughput over that of " + baseline + ": modelled / measured on a patched PostgreSQL")
                .table(besideMeasured(groups));
        List<Group> all = results.groups();
        List<String> findings = new ArrayList<>(List.of(
                "By throughput: " + ranking(all, HotRowStudy::throughputRatio, Comparator.reverseOrder()),
                "By the 99th percentile of latency: "
                        + ranking(all, HotRowStudy::tailRatio, Comparator.naturalOrder())));
        first.contenders().forEach(result -> findings.add(losses(groups, result.name())));
        shortfall(groups).ifPresent(findings::add);
        page.verdict()
                .heading("The ranking")
                .paragraph("Each figure is the geometric mean of the ratios to " + baseline + " in the "
                        + Figures.count(all.size(), "case") + ".")
                .bullets(findings);
    }

    private static TextTable table(
            Map<HotRowCase, Group> groups,
            String unit,
            BiFunction<Result, Group, String> cell,
            ToDoubleBiFunction<Result, Group> merit) {
        List<String> headers = new ArrayList<>(List.of("<case"));
        groups.values()
                .iterator()
                .next()
                .results()
                .forEach(result -> headers.add(result.name() + (result.baseline() ? " " + unit : "")));
        headers.add("<best");
        TextTable table = new TextTable(headers);
        groups.forEach((load, group) -> {
            List<String> row = new ArrayList<>(List.of(load.title()));
            group.results().forEach(result -> row.add(cell.apply(result, group)));
            Result best = group.results().stream()
                    .max(Comparator.comparingDouble(result -> merit.applyAsDouble(result, group)))
                    .orElseThrow();
            row.add(merit.applyAsDouble(best, group) > 1.05 ? best.name() : "none by 5%");
            table.row(row);
        });
        return table;
    }

    private static String throughput(Result result, Group group) {
        return result.change() != null
                ? Figures.withMargin(result.change())
                : result.baseline()
                        ? Figures.whole(result.tps())
                        : Figures.signed(100 * throughputRatio(result, group) - 100, 1) + "%";
    }

    private static String tail(Result result, Group group) {
        return result.baseline()
                ? Figures.whole(result.latencyMicros().p99())
                : Figures.fixed(tailRatio(result, group), 2);
    }

    private static double throughputRatio(Result result, Group group) {
        return result.change() != null
                ? 1 + result.change().percent() / 100
                : result.tps() / group.baseline().tps();
    }

    private static double tailRatio(Result result, Group group) {
        return result.latencyMicros().p99() / group.baseline().latencyMicros().p99();
    }

    /** A variant that was never measured has its prediction alone. */
    private static TextTable besideMeasured(Map<HotRowCase, Group> groups) {
        List<Effect> effects = Effect.all();
        List<String> names = groups.values().iterator().next().contenders().stream()
                .map(Result::name)
                .toList();
        TextTable table = new TextTable(
                Stream.concat(Stream.of("<measured case"), names.stream()).toList());
        groups.forEach((load, group) -> {
            List<Effect> measured = effects.stream()
                    .filter(effect -> effect.load().equals(load.load()))
                    .toList();
            if (!measured.isEmpty()) {
                List<String> row = new ArrayList<>(List.of(load.load().name()));
                group.contenders()
                        .forEach(result -> row.add(Figures.fixed(throughputRatio(result, group), 2) + " / "
                                + measured.stream()
                                        .filter(effect -> effect.change().equals(result.variant())
                                                && group.baseline().variant().equals("master"))
                                        .map(effect -> Figures.fixed(effect.ratio(), 2))
                                        .findFirst()
                                        .orElse("   -")));
                table.row(row);
            }
        });
        return table;
    }

    private static String ranking(
            List<Group> groups, ToDoubleBiFunction<Result, Group> ratio, Comparator<Double> order) {
        Map<String, Double> logs = new LinkedHashMap<>();
        groups.forEach(group -> group.results()
                .forEach(result -> logs.merge(
                        result.name(), Math.log(ratio.applyAsDouble(result, group)) / groups.size(), Double::sum)));
        return logs.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(order))
                .map(entry -> entry.getKey() + " " + Figures.fixed(Math.exp(entry.getValue()), 2))
                .collect(Collectors.joining(", ", "", "."));
    }

    private static String losses(Map<HotRowCase, Group> groups, String name) {
        Map<String, Double> losses = new LinkedHashMap<>();
        groups.forEach((load, group) -> named(group, name)
                .filter(result -> result.verdict() == Verdict.SLOWER)
                .ifPresent(result -> losses.put(load.title(), throughputRatio(result, group))));
        return losses.entrySet().stream()
                .min(Map.Entry.comparingByValue())
                .map(worst -> name + " is slower in " + Figures.count(losses.size(), "case") + ", and by "
                        + Figures.share(1 - worst.getValue()) + " at worst (" + worst.getKey() + ").")
                .orElseGet(() -> name + " is found slower in no case"
                        + groups.values().stream()
                                .flatMap(group -> named(group, name).map(Result::change).stream())
                                .map(Estimate::low)
                                .min(Comparator.naturalOrder())
                                .map(low -> "; the lowest that any interval allows is " + Figures.signed(low, 1) + "%.")
                                .orElse(", but there are too few rounds for an interval."));
    }

    /** How much of fair-queue's gain the adaptive one keeps. */
    private static Optional<String> shortfall(Map<HotRowCase, Group> groups) {
        List<Double> shares = new ArrayList<>();
        for (Group group : groups.values()) {
            named(group, FAIR)
                    .filter(fair -> fair.verdict() == Verdict.FASTER)
                    .ifPresent(fair -> named(group, ADAPTIVE)
                            .ifPresent(adaptive ->
                                    shares.add(throughputRatio(adaptive, group) / throughputRatio(fair, group))));
        }
        return shares.stream()
                .min(Comparator.naturalOrder())
                .map(least -> "In the " + Figures.count(shares.size(), "case") + " in which " + FAIR + " is faster, "
                        + ADAPTIVE + " has at least " + Figures.share(least) + " of its throughput.");
    }

    private static Optional<Result> named(Group group, String name) {
        return group.results().stream()
                .filter(result -> result.name().equals(name))
                .findFirst();
    }
}
