package io.tuplock.internal.document;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Aligned columns. A column is set to the left if its header begins with {@code <}, else to the right. */
public final class TextTable {
    private final List<Boolean> toTheLeft;
    private final List<List<Cell>> rows = new ArrayList<>();
    private List<TextTable> alignedWith = List.of();
    private String style = "";
    private @Nullable String caption;

    public TextTable(List<String> headers) {
        toTheLeft = headers.stream().map(header -> header.startsWith("<")).toList();
        row(headers.stream().map(header -> header.replaceFirst("^<", "")).toList());
    }

    public TextTable(String... headers) {
        this(List.of(headers));
    }

    /** Gives tables of the same columns the same widths on a terminal. */
    public static void align(List<TextTable> tables) {
        tables.forEach(table -> table.alignedWith = tables);
    }

    /** On a page: its class in the style sheet, and a caption. */
    public TextTable styled(String name, @Nullable String text) {
        style = name;
        caption = text;
        return this;
    }

    /** Adds a row. Missing cells are empty, and extra ones are dropped. */
    public TextTable cells(List<Cell> cells) {
        rows.add(IntStream.range(0, toTheLeft.size())
                .mapToObj(column -> column < cells.size() ? cells.get(column) : Cell.of(""))
                .toList());
        return this;
    }

    public TextTable row(List<String> texts) {
        return cells(texts.stream().map(Cell::of).toList());
    }

    public TextTable row(String... texts) {
        return row(List.of(texts));
    }

    /** The header, then the rows. */
    List<List<Cell>> rows() {
        return rows;
    }

    boolean isLeft(int column) {
        return toTheLeft.get(column);
    }

    List<TextTable> alignedWith() {
        return alignedWith;
    }

    String style() {
        return style;
    }

    @Nullable
    String caption() {
        return caption;
    }
}
