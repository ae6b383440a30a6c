package io.tuplock.internal.document;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table's cell. Text shows only its words.
 *
 * @param tone its classes in the page's style sheet
 * @param shade how strongly it is coloured, in percent
 * @param small a second line
 * @param lanes the classes of the thin bars that stand before it
 */
public record Cell(
        String text,
        String tone,
        @Nullable Integer shade,
        @Nullable String small,
        List<String> lanes) {
    public static Cell of(String text) {
        return of(text, "");
    }

    public static Cell of(String text, String tone) {
        return new Cell(text, tone, null, null, List.of());
    }
}
