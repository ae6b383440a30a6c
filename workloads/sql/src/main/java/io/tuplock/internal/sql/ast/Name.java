package io.tuplock.internal.sql.ast;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An identifier, already folded or unquoted, with the schema that was written before it, if any. */
public record Name(@Nullable String schema, String text, int position) {
    /** NAMEDATALEN less its terminator. */
    public static final int MAX_BYTES = 63;

    public Name(String text, int position) {
        this(null, text, position);
    }

    /** The name with its schema, as an error shows one that it could not find. */
    public String qualified() {
        return schema == null ? text : schema + "." + text;
    }

    /** Cuts a name to at most this many bytes of UTF-8, between characters. */
    public static String clip(String name, int maxBytes) {
        String clipped = name.substring(0, Math.min(name.length(), maxBytes));
        while (clipped.length() * 3 > maxBytes && clipped.getBytes(StandardCharsets.UTF_8).length > maxBytes) {
            clipped = clipped.substring(0, clipped.offsetByCodePoints(clipped.length(), -1));
        }
        return clipped;
    }

    /** What an unquoted identifier means. Only ASCII letters fold, as in PostgreSQL under UTF-8. */
    public static String folded(String written) {
        char[] folded = written.toCharArray();
        for (int i = 0; i < folded.length; i++) {
            if (folded[i] >= 'A' && folded[i] <= 'Z') {
                folded[i] = Character.toLowerCase(folded[i]);
            }
        }
        return clip(new String(folded), MAX_BYTES);
    }

    /** Reads a list of identifiers from a string, such as {@code a, "B"} or {@code a.b}. */
    public static List<String> split(String text, char separator) {
        return Pattern.compile("\"((?:[^\"]++|\"\")*+)\"|[^\"\\s" + separator + "]++")
                .matcher(text)
                .results()
                .map(part -> part.group(1) == null
                        ? folded(part.group())
                        : part.group(1).replace("\"\"", "\""))
                .toList();
    }

    /** Reads a name, with or without its schema, from a string. */
    public static Name parse(String text) {
        List<String> parts = split(text, '.');
        return parts.size() == 2 ? new Name(parts.get(0), parts.get(1), 0) : new Name(String.join(".", parts), 0);
    }

    public static List<String> texts(List<Name> names) {
        return names.stream().map(Name::text).toList();
    }

    @Override
    public String toString() {
        return text;
    }
}
