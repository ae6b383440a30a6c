package io.tuplock.internal.trace;

import static io.tuplock.internal.trace.Html.escape;

import io.tuplock.internal.io.Resources;
import io.tuplock.internal.trace.Trace.Row;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A trace as one page without scripts. Time runs down, and each session has a lane beside each variant's events. */
final class TraceHtml {
    private static final int COLOURS = 6;

    private final Trace trace;

    TraceHtml(Trace trace) {
        this.trace = trace;
    }

    String render() {
        String first = escape(trace.first.variant());
        String second = escape(trace.second.variant());
        return String.format(
                Locale.ROOT,
                """
                <!DOCTYPE html>
                <html lang="en">
                <head>
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <title>%1$s: %2$s and %3$s</title>
                <style>
                %4$s</style>
                </head>
                <body>
                <h1>%1$s</h1>
                <p class="permutation">%5$s</p>
                <p>%6$s</p>
                %7$s<p class="legend">%8$s <span><i class="lane active"></i> running</span>
                <span><i class="lane asleep"></i> asleep on a lock</span>
                <span class="saved">saved by %3$s</span> <span class="added">added by %3$s</span>
                <span>An xid is shown as session/number.</span></p>
                <table class="timeline">
                <thead><tr><th>%2$s</th><th>%3$s</th></tr></thead>
                <tbody>
                %9$s</tbody>
                </table>
                </body>
                </html>
                """,
                escape(trace.title),
                first,
                second,
                Resources.text(TraceHtml.class, "timeline.css"),
                escape(trace.permutation),
                escape(trace.summary()),
                differences(first, second),
                sessionLegend(),
                timeline());
    }

    private String differences(String first, String second) {
        if (trace.differences().isEmpty()) {
            return "";
        }
        String head = "<table class=\"counters\"><tr><th>counter<th>" + first + "<th>" + second + "\n";
        return trace.differences().stream()
                .map(row -> "<tr><td>" + row.counter() + "<td>" + row.first() + "<td>" + row.second() + "\n")
                .collect(Collectors.joining("", head, "</table>\n"));
    }

    private String sessionLegend() {
        return IntStream.range(0, trace.sessions.size())
                .mapToObj(session -> "<span>" + lane(session, "active") + " " + name(session) + "</span>")
                .collect(Collectors.joining(" "));
    }

    private String timeline() {
        StringBuilder out = new StringBuilder();
        boolean[] asleepInFirst = new boolean[trace.sessions.size()];
        boolean[] asleepInSecond = new boolean[trace.sessions.size()];
        for (Row row : trace.rows) {
            String mark = row.isShared() ? "" : row.second() == null ? " saved" : " added";
            out.append("<tr class=\"" + row.event().kind().name().toLowerCase(Locale.ROOT) + mark + "\">")
                    .append(cell(row.first(), asleepInFirst, ""))
                    .append(cell(row.second(), asleepInSecond, "<em>saved</em>"))
                    .append("</tr>\n");
        }
        return out.toString();
    }

    private String cell(@Nullable Event event, boolean[] asleep, String gap) {
        StringBuilder lanes = new StringBuilder();
        for (int session = 0; session < asleep.length; session++) {
            boolean acts = event != null && event.session() == session;
            if (event != null && acts) {
                asleep[session] = event.kind() == Event.Kind.SLEEP;
            }
            lanes.append(lane(session, asleep[session] ? "asleep" : acts ? "active" : "idle"));
        }
        return "<td><div>" + lanes + (event == null ? gap : text(event)) + "</div></td>";
    }

    private String text(Event event) {
        String session = event.kind().isHeading() ? "<b>" + name(event.session()) + "</b> " : "";
        return "<p class=\"depth" + event.kind().depth() + "\">" + session + "<span>" + escape(event.text())
                + "</span></p>";
    }

    private String name(int session) {
        return escape(trace.sessions.get(session));
    }

    private static String lane(int session, String state) {
        return "<i class=\"lane " + state + " c" + session % COLOURS + "\"></i>";
    }
}
