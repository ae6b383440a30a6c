package io.tuplock.internal.options;

import io.tuplock.internal.io.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The words of a command, as a POSIX shell quotes them. Nothing is ever expanded. */
public final class ShellWords {
    private static final String PIECE = "'([^']*+)'|\"((?:[^\"\\\\]|\\\\.)*+)\"|\\\\(.)|([^\\s'\"\\\\]++)";
    private static final Pattern PIECES = Pattern.compile(PIECE, Pattern.DOTALL);
    private static final Pattern WORD = Pattern.compile("\\G\\s*+((?:" + PIECE + ")++)\\s*+", Pattern.DOTALL);

    private ShellWords() {}

    public static String join(List<String> words) {
        return words.stream()
                .map(word -> word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
    }

    public static List<String> split(String line) {
        List<String> words = new ArrayList<>();
        Matcher word = WORD.matcher(line);
        int end = 0;
        while (word.find()) {
            words.add(PIECES.matcher(word.group(1))
                    .replaceAll(piece -> Matcher.quoteReplacement(
                            piece.group(2) != null
                                    ? piece.group(2).replaceAll("\\\\([\"\\\\$`])", "$1")
                                    : Stream.of(piece.group(1), piece.group(3), piece.group(4))
                                            .filter(Objects::nonNull)
                                            .findFirst()
                                            .orElseThrow())));
            end = word.end();
        }
        if (!line.substring(end).isBlank()) {
            throw new BadInputException("a quote is not closed");
        }
        return words;
    }
}
