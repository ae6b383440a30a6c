package io.tuplock.internal.document;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Draws blocks for a terminal, or as Markdown that reads as well unrendered. */
record TextDrawer(boolean markdown) {
    private static final int TERMINAL_WIDTH = 110;
    private static final int MAIL_WIDTH = 76;

    String draw(List<Block> blocks) {
        return blocks.stream().map(this::draw).filter(text -> !text.isEmpty()).collect(Collectors.joining("\n"));
    }

    private String draw(Block block) {
        if (block instanceof Block.Heading heading && heading.level() == 1) {
            String title = heading.text();
            return markdown ? "## " + escape(title) + "\n" : title + "\n" + "=".repeat(title.length()) + "\n";
        } else if (block instanceof Block.Lines lines) {
            String before = lines.tone() == Block.Tone.WARNING ? "Warning: " : "";
            return lines.sentences().stream()
                    .map(each -> wrap(before + each, ""))
                    .collect(Collectors.joining());
        } else if (block instanceof Block.Bullets bullets) {
            return bullets.items().stream()
                    .map(item -> wrap((item.text() + " " + item.detail()).strip(), "- "))
                    .collect(Collectors.joining());
        } else if (block instanceof Block.Listing listing) {
            return listing.introduction()
                    + (markdown ? "\n\n    " + listing.text().replace("\n", "\n    ") : " " + listing.text()) + "\n";
        }
        return block instanceof Block.Tabular tabular ? draw(tabular.table()) : "";
    }

    /** An underscore inside a word, as in heap_update, is no markup and stays. */
    private String escape(String text) {
        return markdown ? text.replaceAll("[\\\\`*<\\[|]|(?<!\\p{Alnum})_", "\\\\$0") : text;
    }

    private String wrap(String text, String marker) {
        StringBuilder wrapped = new StringBuilder(marker);
        int lineStart = 0;
        String space = "";
        for (String word : escape(text).split(" ", -1)) {
            if (!space.isEmpty()
                    && wrapped.length() - lineStart + word.length() >= (markdown ? MAIL_WIDTH : TERMINAL_WIDTH)) {
                lineStart = wrapped.append('\n').length();
                space = " ".repeat(marker.length());
            }
            wrapped.append(space).append(word);
            space = " ";
        }
        return wrapped.append('\n').toString();
    }

    private String draw(TextTable table) {
        List<List<String>> lines = new ArrayList<>(texts(table));
        List<List<String>> all = new ArrayList<>(lines);
        table.alignedWith().stream().filter(other -> !markdown).forEach(other -> all.addAll(texts(other)));
        int[] widths = IntStream.range(0, lines.get(0).size())
                .map(column ->
                        all.stream().mapToInt(row -> row.get(column).length()).reduce(2, Math::max))
                .toArray();
        if (markdown) {
            lines.add(
                    1,
                    IntStream.range(0, widths.length)
                            .mapToObj(column -> "-".repeat(widths[column] - 1) + (table.isLeft(column) ? "-" : ":"))
                            .toList());
        }
        StringBuilder text = new StringBuilder();
        for (List<String> row : lines) {
            StringJoiner line = markdown ? new StringJoiner(" | ", "| ", " |") : new StringJoiner("  ");
            for (int column = 0; column < widths.length; column++) {
                String padding = " ".repeat(widths[column] - row.get(column).length());
                line.add(table.isLeft(column) ? row.get(column) + padding : padding + row.get(column));
            }
            text.append(line.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }

    private List<List<String>> texts(TextTable table) {
        return table.rows().stream()
                .map(row -> row.stream().map(cell -> escape(cell.text())).toList())
                .toList();
    }
}
