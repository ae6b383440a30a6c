package io.tuplock.internal.trace;

import io.tuplock.internal.trace.Trace.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A trace for the terminal: each step across the page, and under it the two variants' events side by side. */
final class TraceText {
    private static final int COLUMN_WIDTH = 47;
    private static final Columns SIDES = new Columns(List.of(1, COLUMN_WIDTH, 1, COLUMN_WIDTH));
    private static final Columns ACROSS = new Columns(List.of(2 * COLUMN_WIDTH + 5));

    private final Trace trace;
    private final StringBuilder out = new StringBuilder();

    TraceText(Trace trace) {
        this.trace = trace;
    }

    String render() {
        String first = trace.first.variant();
        String second = trace.second.variant();
        across(trace.title + ": " + trace.permutation);
        across("- only under " + first + ", so " + second + " saves it; + only under " + second + ".");
        across("Versions are (page,line), and xids are session/number.");
        out.append('\n').append(SIDES.row(List.of("", first, "", second)));
        out.append(SIDES.row(List.of("", "=".repeat(COLUMN_WIDTH), "", "=".repeat(COLUMN_WIDTH))));
        trace.rows.forEach(this::row);
        out.append('\n');
        across(trace.summary());
        return out.toString();
    }

    private void row(Row row) {
        if (row.isShared() && row.event().kind().isHeading()) {
            across(text(row.event()));
        } else {
            String saved = row.second() == null ? "-" : "";
            String added = row.first() == null ? "+" : "";
            out.append(SIDES.row(List.of(saved, text(row.first()), added, text(row.second()))));
        }
    }

    private String text(@Nullable Event event) {
        if (event == null) {
            return "";
        } else if (event.kind().isHeading()) {
            return "[" + trace.sessions.get(event.session()) + "] " + event.text();
        }
        return "  ".repeat(event.kind().depth() - 1) + event.text();
    }

    private void across(String text) {
        out.append(ACROSS.row(List.of(text)));
    }
}
