package io.tuplock.internal.document;

import java.util.List;
import java.util.function.Supplier;

/** One piece of a {@link Document}. */
sealed interface Block {
    /** A heading of the second level is a topic, which only a page shows. */
    record Heading(int level, String text) implements Block {}

    /** Sentences that each begin a line. */
    record Lines(List<String> sentences, Tone tone) implements Block {}

    record Bullets(List<Document.Item> items) implements Block {}

    record Tabular(TextTable table) implements Block {}

    /** A whole {@code <svg>} element, drawn only if a page is asked for. */
    record Drawing(Supplier<String> svg) implements Block {}

    /** A command to copy, so it is never wrapped. */
    record Listing(String introduction, String text) implements Block {}

    record OnPageOnly(List<Block> blocks) implements Block {}

    enum Tone {
        PLAIN,
        FAINT,
        WARNING
    }
}
