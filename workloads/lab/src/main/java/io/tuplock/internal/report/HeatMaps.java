package io.tuplock.internal.report;

import io.tuplock.internal.document.Cell;
import io.tuplock.internal.document.TextTable;
import io.tuplock.internal.report.findings.Panel;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.statistics.Estimate;
import io.tuplock.internal.statistics.Verdict;
import io.tuplock.internal.sweep.Axis;
import io.tuplock.internal.text.Figures;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** The change over a panel's first two axes, as tables in which only a resolved difference has a colour. */
final class HeatMaps {
    /** In percent of the full colour. The darkest still carries black text. */
    private static final int PALEST = 12;

    private static final int DARKEST = 62;

    private final Panel panel;
    private final Axis columns;
    private final double largest;

    HeatMaps(Panel panel) {
        this.panel = panel;
        columns = panel.axes().get(0);
        largest = panel.sites().stream()
                .flatMap(site -> site.group().contenders().stream())
                .filter(result -> result.verdict() != null && result.verdict().claimsADifference())
                .map(Result::change)
                .filter(Objects::nonNull)
                .mapToDouble(change -> Math.abs(change.percent()))
                .max()
                .orElse(1);
    }

    /** One for each variant; with a single axis, one in all, with a row for each variant. */
    List<TextTable> tables() {
        if (panel.axes().size() == 1) {
            return List.of(
                    grid("Against " + panel.baseline(), "", panel.contenders(), name -> row(name, name, Map.of())));
        }
        Axis rows = panel.axes().get(1);
        String held = panel.heldWhile(List.of(columns, rows));
        return panel.contenders().stream()
                .map(name -> grid(
                        name + " against " + panel.baseline() + (held.isEmpty() ? "" : ", " + held),
                        rows.name() + " ↓  ",
                        rows.values(),
                        value -> row(value, name, Map.of(rows.name(), value))))
                .toList();
    }

    private TextTable grid(String caption, String corner, List<String> labels, Function<String, List<Cell>> row) {
        TextTable table = new TextTable(Stream.concat(
                        Stream.of("<" + corner + columns.name() + " →"),
                        columns.values().stream().map(value -> " " + value))
                .toList());
        labels.forEach(label -> table.cells(row.apply(label)));
        return table.styled("heat", caption);
    }

    private List<Cell> row(String label, String arm, Map<String, String> place) {
        Map<String, String> at = new HashMap<>(place);
        List<Cell> cells = new ArrayList<>(List.of(Cell.of(label)));
        for (String value : columns.values()) {
            at.put(columns.name(), value);
            cells.add(panel.movedTo(at)
                    .map(site -> site.byName().get(arm))
                    .map(this::entry)
                    .orElse(Cell.of("missing")));
        }
        return cells;
    }

    private Cell entry(Result result) {
        Estimate change = result.change();
        Verdict verdict = result.verdict();
        if (change == null || verdict == null) {
            return Cell.of("–");
        }
        int shade = (int) Math.round(PALEST + (DARKEST - PALEST) * Math.abs(change.percent()) / largest);
        return new Cell(
                Figures.signed(change.percent(), 1) + "%",
                verdict.label(),
                verdict.claimsADifference() ? shade : null,
                "±" + Figures.fixed(change.margin(), change.margin() < 0.1 ? 2 : 1),
                List.of());
    }
}
