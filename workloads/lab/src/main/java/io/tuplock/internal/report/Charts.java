package io.tuplock.internal.report;

import io.tuplock.internal.report.chart.Chart;
import io.tuplock.internal.report.chart.Chart.Kind;
import io.tuplock.internal.report.chart.Chart.Mark;
import io.tuplock.internal.report.chart.Chart.Series;
import io.tuplock.internal.report.findings.Panel;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Latency;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.statistics.Bounds;
import io.tuplock.internal.statistics.Estimate;
import io.tuplock.internal.statistics.Sample;
import io.tuplock.internal.sweep.Axis;
import io.tuplock.internal.text.WhyText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A panel's charts. Each says what it is of, so that it can be taken out of the page. */
record Charts(Panel panel) {
    private static final List<String> PERCENTILES = List.of("p50", "p90", "p99", "p99.9", "max");

    private static final int GROWTH_STEPS = 10;

    /** A smaller part of a bar would be less than a pixel, so it is left to the table. */
    private static final double LEAST_VISIBLE_SHARE = 0.001;

    private static List<Double> percentiles(Result result) {
        Latency latency = result.latencyMicros();
        return List.of(latency.p50(), latency.p90(), latency.p99(), latency.p999(), latency.max());
    }

    /** The change of each variant at the focus. */
    Chart intervals() {
        List<String> names = panel.contenders();
        List<Series> series = series(
                names,
                name -> atFocus(
                        name,
                        result ->
                                changeMark(names.indexOf(name), result).stream().toList()));
        return chart(Kind.INTERVALS, changeTitle(), List.of(), "", "change in throughput", names, series);
    }

    Chart changeAlong(Axis axis) {
        List<Series> series = series(panel.contenders(), name -> along(axis, name, Charts::changeMark));
        return chart(Kind.CHANGE_CURVES, changeTitle(), List.of(axis), title(axis), "change", axis.values(), series);
    }

    Chart throughputAlong(Axis axis) {
        List<Series> series = series(panel.variants(), name -> along(axis, name, Charts::throughputMark));
        return chart(
                Kind.CURVES, "Throughput", List.of(axis), title(axis), "transactions a second", axis.values(), series);
    }

    Chart latency() {
        List<Series> series = series(
                panel.variants(),
                name -> atFocus(
                        name,
                        result -> IntStream.range(0, PERCENTILES.size())
                                .mapToObj(i -> Mark.at(i, percentiles(result).get(i)))
                                .filter(mark -> mark.value() > 0)
                                .toList()));
        return chart(Kind.LOG_CURVES, "Latency", List.of(), "percentile", "microseconds", PERCENTILES, series);
    }

    Chart timeSplit() {
        List<Result> results = List.copyOf(panel.focus().byName().values());
        List<Series> series = new ArrayList<>();
        double leastVisible = results.get(0).latencyMicros().mean() * LEAST_VISIBLE_SHARE;
        for (String part : WhyText.parts(panel.focus().group())) {
            List<Mark> marks = IntStream.range(0, results.size())
                    .mapToObj(row -> Mark.at(row, WhyText.micros(results.get(row), part)))
                    .toList();
            if (marks.stream().anyMatch(mark -> mark.value() >= leastVisible)) {
                series.add(new Series(WhyText.shortName(part), series.size(), marks));
            }
        }
        List<String> names = List.copyOf(panel.focus().byName().keySet());
        return chart(Kind.STACKS, "Time per transaction", List.of(), "", "microseconds", names, series);
    }

    Chart growth() {
        List<Series> series = series(
                panel.variants(),
                name -> atFocus(
                        name,
                        result -> IntStream.rangeClosed(0, GROWTH_STEPS)
                                .mapToObj(step -> pagesMark(result, (double) step / GROWTH_STEPS))
                                .toList()));
        return chart(Kind.CURVES, "Table size", List.of(), "seconds after the warm-up", "pages", List.of(), series);
    }

    private static Mark pagesMark(Result result, double share) {
        return Mark.at(
                share * Sample.of(result.runs(), Run::seconds).mean(),
                Sample.of(result.runs(), run -> run.pagesAt(share)).mean());
    }

    private static Optional<Mark> changeMark(int place, Result result) {
        Estimate change = result.change();
        return change == null
                ? Optional.empty()
                : Optional.of(new Mark(place, change.percent(), change.low(), change.high()));
    }

    private static Optional<Mark> throughputMark(int place, Result result) {
        Bounds interval = Objects.requireNonNullElse(result.tpsInterval(), new Bounds(result.tps(), result.tps()));
        return Optional.of(new Mark(place, result.tps(), interval.low(), interval.high()));
    }

    private List<Mark> atFocus(String name, Function<Result, List<Mark>> marks) {
        Result result = panel.focus().byName().get(name);
        return result == null ? List.of() : marks.apply(result);
    }

    private List<Mark> along(Axis axis, String name, BiFunction<Integer, Result, Optional<Mark>> mark) {
        return IntStream.range(0, axis.values().size())
                .mapToObj(
                        place -> panel.movedTo(Map.of(axis.name(), axis.values().get(place)))
                                .map(site -> site.byName().get(name))
                                .flatMap(result -> mark.apply(place, result)))
                .flatMap(Optional::stream)
                .toList();
    }

    private List<Series> series(List<String> names, Function<String, List<Mark>> marks) {
        return names.stream()
                .map(name -> new Series(name, panel.variants().indexOf(name), marks.apply(name)))
                .toList();
    }

    private String changeTitle() {
        return "Throughput against " + panel.baseline() + ", with 95% intervals";
    }

    private String title(Axis axis) {
        return axis.name().equals("cores") && panel.engine() == EngineKind.SIM ? "modelled cores" : axis.name();
    }

    private Chart chart(
            Kind kind,
            String title,
            List<Axis> moving,
            String places,
            String values,
            List<String> labels,
            List<Series> series) {
        String subtitle = Stream.of(panel.workload(), panel.engine().nature(), panel.heldWhile(moving))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(", "));
        return new Chart(
                kind,
                title,
                subtitle,
                places,
                values,
                labels,
                series,
                panel.focus().tolerancePercent());
    }
}
