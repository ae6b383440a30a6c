package io.tuplock.internal.text;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Aligned columns of text. A column is set to the left if its header begins with {@code <}, else to the right. */
public final class TextTable {
    private final List<Boolean> toTheLeft;
    private final List<List<String>> rows = new ArrayList<>();
    private List<TextTable> alignedWith = List.of();

    public TextTable(List<String> headers) {
        toTheLeft = headers.stream().map(header -> header.startsWith("<")).toList();
        row(headers.stream().map(header -> header.replaceFirst("^<", "")).toList());
    }

    public TextTable(String... headers) {
        this(List.of(headers));
    }

    /** Adds a row. Missing cells are empty, and extra ones are dropped. */
    public TextTable row(List<String> cells) {
        rows.add(IntStream.range(0, toTheLeft.size())
                .mapToObj(column -> column < cells.size() ? cells.get(column) : "")
                .toList());
        return this;
    }

    public TextTable row(String... cells) {
        return row(List.of(cells));
    }

    /** The header, then the rows. */
    public List<List<String>> cells() {
        return List.copyOf(rows);
    }

    public boolean isLeft(int column) {
        return toTheLeft.get(column);
    }

    /** Gives tables of the same columns the same widths on a terminal. */
    static void align(List<TextTable> tables) {
        tables.forEach(table -> table.alignedWith = tables);
    }

    public String plain() {
        List<List<String>> all = new ArrayList<>(rows);
        alignedWith.forEach(table -> all.addAll(table.rows));
        int[] widths = widths(all);
        StringBuilder text = new StringBuilder();
        rows.forEach(row -> text.append(line(row, widths, new StringJoiner("  "))));
        return text.toString();
    }

    /** A pipe table, padded so that it reads as well unrendered. */
    public String markdown() {
        List<List<String>> escaped = rows.stream()
                .map(row -> row.stream().map(Document::escapeMarkdown).toList())
                .toList();
        int[] widths = widths(escaped);
        List<List<String>> lines = new ArrayList<>(escaped);
        lines.add(
                1,
                IntStream.range(0, widths.length)
                        .mapToObj(column -> "-".repeat(widths[column] - 1) + (toTheLeft.get(column) ? "-" : ":"))
                        .toList());
        StringBuilder text = new StringBuilder();
        lines.forEach(row -> text.append(line(row, widths, new StringJoiner(" | ", "| ", " |"))));
        return text.toString();
    }

    private int[] widths(List<List<String>> lines) {
        return IntStream.range(0, toTheLeft.size())
                .map(column ->
                        lines.stream().mapToInt(row -> row.get(column).length()).reduce(2, Math::max))
                .toArray();
    }

    private String line(List<String> row, int[] widths, StringJoiner line) {
        for (int column = 0; column < widths.length; column++) {
            String padding = " ".repeat(widths[column] - row.get(column).length());
            line.add(toTheLeft.get(column) ? row.get(column) + padding : padding + row.get(column));
        }
        return line.toString().stripTrailing() + "\n";
    }
}
