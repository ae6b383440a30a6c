package io.tuplock.internal.document;

import com.github.mustachejava.DefaultMustacheFactory;
import io.tuplock.internal.statistics.Verdict;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws blocks as a web page. The template escapes all text but the drawings. */
final class PageDrawer {
    private static final List<String> VERDICTS =
            Stream.of(Verdict.values()).map(Verdict::label).toList();

    private PageDrawer() {}

    static String draw(String title, List<Block> verdict, List<Block> body) {
        StringWriter page = new StringWriter();
        List<Map<String, Object>> parts = Stream.of(
                        Map.<String, Object>of("part", "verdicts", "blocks", views(verdict)),
                        Map.<String, Object>of("part", "body", "blocks", views(body)))
                .skip(verdict.isEmpty() ? 1 : 0)
                .toList();
        new DefaultMustacheFactory("io/tuplock/internal/document")
                .compile("page.html")
                .execute(page, Map.of("title", title, "parts", parts));
        return page.toString();
    }

    /** Each has one key, which names its section of the template. */
    private static List<Map<String, ?>> views(List<Block> blocks) {
        List<Map<String, ?>> views = new ArrayList<>();
        for (Block block : blocks) {
            if (block instanceof Block.OnPageOnly part) {
                views.addAll(views(part.blocks()));
            } else if (block instanceof Block.Heading heading) {
                views.add(Map.of(heading.level() == 1 ? "heading" : "topic", heading.text()));
            } else if (block instanceof Block.Lines lines) {
                views.add(Map.of(
                        "paragraph",
                        Map.of(
                                "tone",
                                lines.tone().name().toLowerCase(Locale.ROOT),
                                "lines",
                                lines.sentences().stream()
                                        .map(PageDrawer::typeset)
                                        .toList())));
            } else if (block instanceof Block.Bullets bullets) {
                views.add(Map.of(
                        "list",
                        Map.of(
                                "items",
                                bullets.items().stream()
                                        .map(item -> new Document.Item(
                                                item.tag(), typeset(item.text()), typeset(item.detail())))
                                        .toList())));
            } else if (block instanceof Block.Tabular tabular) {
                views.add(Map.of("table", grid(tabular.table())));
            } else if (block instanceof Block.Drawing drawing) {
                views.add(Map.of("drawing", drawing.svg().get()));
            } else {
                views.add(Map.of("listing", block));
            }
        }
        return views;
    }

    record Grid(String style, @Nullable String caption, List<Cell> header, List<Line> rows) {}

    record Line(List<Cell> cells) {}

    private static Grid grid(TextTable table) {
        List<Line> lines = table.rows().stream()
                .map(row -> new Line(IntStream.range(0, row.size())
                        .mapToObj(column -> styled(row.get(column), table.isLeft(column)))
                        .toList()))
                .toList();
        return new Grid(table.style(), table.caption(), lines.get(0).cells(), lines.subList(1, lines.size()));
    }

    /** A verdict at the end of a cell colours it. */
    private static Cell styled(Cell cell, boolean isLeft) {
        String text = cell.text().strip();
        String last = text.substring(text.lastIndexOf(' ') + 1);
        String tone = cell.tone() + (isLeft ? " left" : "") + (isLeft && VERDICTS.contains(last) ? " " + last : "");
        return new Cell(
                cell.lanes().isEmpty() ? typeset(text) : text, tone.strip(), cell.shade(), cell.small(), cell.lanes());
    }

    /** The terminal's text is ASCII; a page can afford a real minus and a real micro. */
    private static String typeset(String text) {
        return text.replaceAll("(?<=^|[ (])-(?=\\d)", "−")
                .replaceAll("(?<=\\d |, |max )us\\b", "µs")
                .replace("+/-", "±");
    }
}
