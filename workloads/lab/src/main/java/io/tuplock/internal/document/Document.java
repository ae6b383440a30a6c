package io.tuplock.internal.document;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A report, before it is drawn. Its verdict comes last on a terminal, where the last lines are in view, and else first. */
public final class Document {
    /** A point of a list. A page shows its tag, if it has one, as a badge. */
    public record Item(String tag, String text, String detail) {}

    private final List<Block> blocks = new ArrayList<>();
    private @Nullable Document verdict;
    private @Nullable Document closing;
    private @Nullable Document provenance;
    private String title = "";

    /** For a page's tab and first line. */
    public Document title(String text) {
        title = text;
        return this;
    }

    public Document verdict() {
        verdict = Objects.requireNonNullElseGet(verdict, Document::new);
        return verdict;
    }

    /** Last on a terminal, for whoever has just typed the command. */
    public Document closing() {
        closing = Objects.requireNonNullElseGet(closing, Document::new);
        return closing;
    }

    /** Last in Markdown and on a page, for whoever is sent them. */
    public Document provenance() {
        provenance = Objects.requireNonNullElseGet(provenance, Document::new);
        return provenance;
    }

    /** A part that only a page has room for. It stands here, whenever it is filled. */
    public Document onPageOnly() {
        Document part = new Document();
        add(new Block.OnPageOnly(part.blocks));
        return part;
    }

    public Document heading(String text) {
        return add(new Block.Heading(1, text));
    }

    public Document topic(String text) {
        return add(new Block.Heading(2, text));
    }

    public Document paragraph(String text) {
        return lines(List.of(text), Block.Tone.PLAIN);
    }

    /** Sentences of lesser weight, such as the set-up. */
    public Document notes(List<String> sentences) {
        return lines(sentences, Block.Tone.FAINT);
    }

    public Document warnings(List<String> sentences) {
        return lines(sentences, Block.Tone.WARNING);
    }

    public Document bullets(List<String> sentences) {
        return items(sentences.stream().map(text -> new Item("", text, "")).toList());
    }

    public Document items(List<Item> items) {
        return items.isEmpty() ? this : add(new Block.Bullets(items));
    }

    public Document table(TextTable table) {
        return add(new Block.Tabular(table));
    }

    public Document drawing(Supplier<String> svg) {
        return add(new Block.Drawing(svg));
    }

    public Document command(String introduction, String command) {
        return add(new Block.Listing(introduction, command));
    }

    public String plain() {
        return new TextDrawer(false).draw(blocksOf(this, verdict, closing));
    }

    /** Narrow enough for a reply on a mailing list. */
    public String markdown() {
        return new TextDrawer(true).draw(blocksOf(verdict, this, provenance));
    }

    /** One page with no script, which loads nothing. */
    public String html() {
        return PageDrawer.draw(title, blocksOf(verdict), blocksOf(this, provenance));
    }

    private static List<Block> blocksOf(@Nullable Document... parts) {
        return Stream.of(parts)
                .filter(Objects::nonNull)
                .flatMap(part -> part.blocks.stream())
                .toList();
    }

    private Document lines(List<String> sentences, Block.Tone tone) {
        return sentences.isEmpty() ? this : add(new Block.Lines(sentences, tone));
    }

    private Document add(Block block) {
        blocks.add(block);
        return this;
    }
}
