package io.tuplock.internal.report;

import com.github.mustachejava.DefaultMustacheFactory;
import io.tuplock.internal.report.View.Finding;
import io.tuplock.internal.report.View.Section;
import io.tuplock.internal.report.findings.Findings;
import io.tuplock.internal.report.findings.Panel;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Results;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The report as one page that needs nothing else. */
public final class HtmlReport {
    private static final String MODELLED =
            "Modelled figures come from running the engine's code in virtual time, charged from a profile of costs."
                    + " They are not measurements of PostgreSQL, and the same command gives the same figures on any machine."
                    + " The model has been checked against PostgreSQL on two cores only, where its throughput is too high;"
                    + " more cores are extrapolation.";

    private HtmlReport() {}

    /** The page. A study passes its own {@code account} of the findings, as it prints it. */
    public static String of(Findings findings, @Nullable String account) {
        StringWriter page = new StringWriter();
        new DefaultMustacheFactory("io/tuplock/internal/report")
                .compile("page.html")
                .execute(page, view(findings, account));
        return page.toString();
    }

    /** The chart that says most, as an SVG file: the first workload's change along its first axis. */
    public static String leadingChart(Findings findings) {
        Panel panel = findings.panels().get(0);
        Charts charts = new Charts(panel);
        if (panel.axes().isEmpty()) {
            return (panel.hasChanges() ? charts.intervals() : charts.latency()).svg() + "\n";
        }
        var axis = panel.axes().get(0);
        return (panel.hasChanges() ? charts.changeAlong(axis) : charts.throughputAlong(axis)).svg() + "\n";
    }

    private static View view(Findings findings, @Nullable String account) {
        List<Panel> panels = findings.panels();
        List<String> provenance = new ArrayList<>();
        if (panels.stream().anyMatch(panel -> panel.engine() == EngineKind.SIM)) {
            provenance.add(MODELLED);
        }
        findings.machines().forEach(machine -> provenance.add("Measured on " + machine + "."));
        return new View(
                title(panels),
                "From tuplock, a simulator of PostgreSQL's heap update and tuple locking.",
                findings.gaps(),
                panels.stream().anyMatch(Panel::hasChanges) ? howToRead(panels) : "",
                account,
                IntStream.range(0, panels.size())
                        .mapToObj(i -> section(i + 1, panels.get(i)))
                        .toList(),
                findings.commands().stream().map(Results::commandLine).toList(),
                provenance);
    }

    private static String title(List<Panel> panels) {
        String baselines = panels.stream().map(Panel::baseline).distinct().collect(Collectors.joining(", "));
        String others = panels.stream()
                .flatMap(panel -> panel.contenders().stream())
                .distinct()
                .collect(Collectors.joining(", "));
        return others.isEmpty() ? baselines : others.replaceFirst(", (?!.*, )", " and ") + " against " + baselines;
    }

    private static String howToRead(List<Panel> panels) {
        boolean swept = panels.stream().anyMatch(panel -> !panel.axes().isEmpty());
        return "Intervals are 95%, from independent runs, and widened for the number of variants. A variant is the same"
                + " when its whole interval lies within ±"
                + panels.get(0).focus().tolerancePercent()
                + "%, the grey band in the charts; otherwise it is faster or slower when the interval excludes zero."
                + (swept
                        ? " Each point has its own interval, so up to one point in twenty may show a difference by chance."
                        : "");
    }

    private static Section section(int number, Panel panel) {

        List<Finding> verdicts = Summary.of(panel).stream()
                .map(each -> new Finding(each.word(), View.typeset(each.sentence()), View.typeset(each.detail())))
                .toList();

        return new Section(
                "workload-" + number,
                panel.workload(),
                panel.atFocus(),
                Summary.nature(panel),
                verdicts,
                Summary.setUp(panel),
                Summary.warnings(panel),
                Blocks.of(panel));
    }
}
