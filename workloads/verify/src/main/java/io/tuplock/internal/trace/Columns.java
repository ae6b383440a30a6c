package io.tuplock.internal.trace;

import java.util.ArrayList;
import java.util.List;

/** Sets text in columns of fixed width. A cell that is too long wraps at a space, under its own indentation. */
public final class Columns {
    private static final int HANGING_INDENT = 2;

    private final List<Integer> widths;

    public Columns(List<Integer> widths) {
        this.widths = List.copyOf(widths);
    }

    /** One row, as one or more whole lines. The columns are a space apart. */
    public String row(List<String> cells) {
        List<List<String>> wrapped = new ArrayList<>();
        for (String cell : cells) {
            wrapped.add(wrap(cell, widths.get(wrapped.size())));
        }
        StringBuilder out = new StringBuilder();
        int height = wrapped.stream().mapToInt(List::size).max().orElse(0);
        for (int line = 0; line < height; line++) {
            StringBuilder text = new StringBuilder();
            for (int column = 0; column < wrapped.size(); column++) {
                String part =
                        line < wrapped.get(column).size() ? wrapped.get(column).get(line) : "";
                text.append(part).append(" ".repeat(Math.max(0, widths.get(column) - part.length()) + 1));
            }
            out.append(text.toString().stripTrailing()).append('\n');
        }
        return out.toString();
    }

    /** A word that is wider than the column is left whole. */
    private static List<String> wrap(String cell, int width) {
        int indent = cell.length() - cell.stripLeading().length();
        List<String> lines = new ArrayList<>();
        String line = " ".repeat(indent);
        for (String word : cell.strip().split("\\s+", -1)) {
            if (!line.isBlank() && line.length() + 1 + word.length() > width) {
                lines.add(line);
                line = " ".repeat(indent + HANGING_INDENT);
            }
            line += line.isBlank() ? word : " " + word;
        }
        lines.add(line);
        return lines;
    }
}
