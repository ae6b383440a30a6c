package io.tuplock.internal.report;

import io.tuplock.internal.statistics.Verdict;
import io.tuplock.internal.text.TextTable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What {@code page.html} shows, under the names that it uses. */
record View(
        String title,
        String lead,
        List<String> warnings,
        String howToRead,
        @Nullable String account,
        List<Section> sections,
        List<String> commands,
        List<String> provenance) {

    record Section(
            String id,
            String heading,
            String focus,
            String nature,
            List<Finding> verdicts,
            List<String> setUp,
            List<String> cautions,
            List<Block> blocks) {}

    record Finding(String word, String sentence, String detail) {}

    /** A topic. Its drawings are SVG, and are the only text that the template does not escape. */
    record Block(String topic, boolean folded, List<String> explanations, List<String> drawings, List<Grid> tables) {}

    record Grid(@Nullable String caption, boolean heatMap, List<Entry> header, List<Row> rows) {
        private static final List<String> VERDICTS =
                Arrays.stream(Verdict.values()).map(Verdict::label).toList();

        /** One of the terminal's tables. */
        static Grid of(TextTable table) {
            List<List<Entry>> lines =
                    table.cells().stream().map(cells -> entries(cells, table)).toList();
            List<Row> rows = lines.stream()
                    .skip(1)
                    .map(line -> new Row(line.get(0).text(), line.subList(1, line.size())))
                    .toList();
            return new Grid(null, false, lines.get(0), rows);
        }

        private static List<Entry> entries(List<String> cells, TextTable table) {
            return IntStream.range(0, cells.size())
                    .mapToObj(column -> {
                        String text = cells.get(column).strip();
                        String last = text.substring(text.lastIndexOf(' ') + 1);
                        String tone = VERDICTS.contains(last) ? "left " + last : "left";
                        return new Entry(typeset(text), table.isLeft(column) ? tone : null, null, null);
                    })
                    .toList();
        }
    }

    record Row(String label, List<Entry> entries) {}

    /** A cell: its CSS classes, how strongly it is coloured in percent, and a second line. */
    record Entry(
            String text,
            @Nullable String tone,
            @Nullable Integer shade,
            @Nullable String small) {
        static Entry plain(String text) {
            return new Entry(text, null, null, null);
        }
    }

    /** The terminal's text is ASCII; a page can afford a real minus and a real micro. */
    static String typeset(String text) {
        return text.replaceAll("(?<=^|[ (])-(?=\\d)", "−").replaceAll("(?<=\\d |, |max )us\\b", "µs");
    }
}
