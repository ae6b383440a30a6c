package io.tuplock.internal.text;

import java.util.ArrayList;
import java.util.List;

/** Headings, paragraphs and tables, set for a terminal or as Markdown. */
public final class Document {
    private static final int TERMINAL_WIDTH = 110;
    private static final int MAIL_WIDTH = 76;

    private final boolean markdown;
    private final List<String> blocks = new ArrayList<>();

    private Document(boolean markdown) {
        this.markdown = markdown;
    }

    public static Document plain() {
        return new Document(false);
    }

    public static Document markdown() {
        return new Document(true);
    }

    public boolean isMarkdown() {
        return markdown;
    }

    public Document heading(String title) {
        blocks.add(markdown ? "## " + escapeMarkdown(title) + "\n" : title + "\n" + "=".repeat(title.length()) + "\n");
        return this;
    }

    /** Sentences that each begin a line. */
    public Document lines(List<String> sentences) {
        return block(sentences, "");
    }

    public Document paragraph(String text) {
        return lines(List.of(text));
    }

    public Document bullets(List<String> items) {
        return block(items, "- ");
    }

    public Document table(TextTable table) {
        blocks.add(markdown ? table.markdown() : table.plain());
        return this;
    }

    /** A command to copy, so it is never wrapped. */
    public Document command(String introduction, String command) {
        blocks.add(introduction + (markdown ? "\n\n    " + command.replace("\n", "\n    ") : " " + command) + "\n");
        return this;
    }

    @Override
    public String toString() {
        return String.join("\n", blocks);
    }

    /** An underscore inside a word, as in heap_update, is no markup and stays. */
    static String escapeMarkdown(String text) {
        return text.replaceAll("[\\\\`*<\\[|]|(?<!\\p{Alnum})_", "\\\\$0");
    }

    private Document block(List<String> items, String marker) {
        StringBuilder text = new StringBuilder();
        items.forEach(item -> text.append(wrap(markdown ? escapeMarkdown(item) : item, marker)));
        if (!items.isEmpty()) {
            blocks.add(text.toString());
        }
        return this;
    }

    private String wrap(String text, String marker) {
        StringBuilder wrapped = new StringBuilder(marker);
        int lineStart = 0;
        String space = "";
        for (String word : text.split(" ", -1)) {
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
}
