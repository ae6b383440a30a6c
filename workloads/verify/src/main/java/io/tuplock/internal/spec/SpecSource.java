package io.tuplock.internal.spec;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.io.TextFiles;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A spec's text, and the name that messages give its file. */
public record SpecSource(String file, String text) {
    public static SpecSource read(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        if (name.endsWith(".java") || name.endsWith(".jar")) {
            throw new BadInputException(file + " is no spec; to name a variant, put --variant before it");
        } else if (name.endsWith(".schedule")) {
            throw new BadInputException(file + " is no spec; tuplock replay runs a schedule");
        }
        return new SpecSource(file.toString(), TextFiles.read(file));
    }

    /** Such as {@code a.spec:3:14}. */
    String place(int offset) {
        int line = 1 + (int) text.chars().limit(offset).filter(c -> c == '\n').count();
        int lineStart = text.lastIndexOf('\n', offset - 1) + 1;
        return file + ":" + line + ":" + (1 + text.codePointCount(lineStart, offset));
    }

    /**
     * The place of an error in the first block that holds this SQL.
     *
     * @param position in the SQL's characters, from 1; or 0 for its start
     */
    public String placeIn(String sql, int position) {
        Matcher block = Pattern.compile("\\{[ \t]*+(" + Pattern.quote(sql) + ")[ \t]*+}")
                .matcher(text);
        if (!block.find()) {
            return file;
        }
        int characters = Math.min(Math.max(0, position - 1), sql.codePointCount(0, sql.length()));
        return place(block.start(1) + sql.offsetByCodePoints(0, characters));
    }
}
