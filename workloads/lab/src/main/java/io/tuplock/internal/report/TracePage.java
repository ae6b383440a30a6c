package io.tuplock.internal.report;

import io.tuplock.internal.document.Cell;
import io.tuplock.internal.document.Document;
import io.tuplock.internal.document.TextTable;
import io.tuplock.internal.trace.Event;
import io.tuplock.internal.trace.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A trace as a page. Time runs down, and each session has a lane beside each variant's events. */
public final class TracePage {
    private static final int COLOURS = 6;

    private final Trace trace;

    private TracePage(Trace trace) {
        this.trace = trace;
    }

    public static String of(Trace trace) {
        return new TracePage(trace).document().html();
    }

    private Document document() {
        List<String> variants = trace.variants();
        Document page = new Document().title(trace.title() + ": " + String.join(" and ", variants));
        page.notes(List.of(trace.permutation())).paragraph(trace.summary());
        if (!trace.differences().isEmpty()) {
            TextTable counters = new TextTable("<counter", variants.get(0), variants.get(1));
            trace.differences().forEach(row -> counters.row(row.counter(), "" + row.first(), "" + row.second()));
            page.table(counters);
        }
        return page.table(legend(variants.get(1)))
                .notes(List.of("An xid is shown as session/number."))
                .table(timeline());
    }

    private TextTable legend(String second) {
        List<Cell> cells = new ArrayList<>();
        for (int session = 0; session < trace.sessions().size(); session++) {
            cells.add(new Cell(trace.sessions().get(session), "", null, null, List.of(lane(session, "active"))));
        }
        cells.add(new Cell("asleep on a lock", "", null, null, List.of("asleep")));
        cells.addAll(List.of(Cell.of("saved by " + second, "saved"), Cell.of("added by " + second, "added")));
        return new TextTable(Collections.nCopies(cells.size(), "<"))
                .cells(cells)
                .styled("legend", null);
    }

    private TextTable timeline() {
        TextTable table =
                new TextTable(trace.variants().stream().map(name -> "<" + name).toList()).styled("timeline", null);
        boolean[] asleepInFirst = new boolean[trace.sessions().size()];
        boolean[] asleepInSecond = new boolean[trace.sessions().size()];
        for (Trace.Row row : trace.rows()) {
            String mark = row.isShared() ? "" : row.second() == null ? " saved" : " added";
            String tone = row.event().kind().name().toLowerCase(Locale.ROOT) + " depth"
                    + row.event().kind().depth() + mark;
            table.cells(List.of(
                    cell(row.first(), asleepInFirst, "", tone), cell(row.second(), asleepInSecond, "saved", tone)));
        }
        return table;
    }

    private Cell cell(@Nullable Event event, boolean[] asleep, String gap, String tone) {
        List<String> lanes = new ArrayList<>();
        for (int session = 0; session < asleep.length; session++) {
            boolean acts = event != null && event.session() == session;
            if (event != null && acts) {
                asleep[session] = event.kind() == Event.Kind.SLEEP;
            }
            lanes.add(lane(session, asleep[session] ? "asleep" : acts ? "active" : "idle"));
        }
        if (event == null) {
            return new Cell(gap, tone + " gap", null, null, lanes);
        }
        String session = event.kind().isHeading() ? trace.sessions().get(event.session()) + " " : "";
        return new Cell(session + event.text(), tone, null, null, lanes);
    }

    private static String lane(int session, String state) {
        return state + " c" + session % COLOURS;
    }
}
