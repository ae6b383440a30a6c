package io.tuplock.internal.csv;

import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;

/** Writes CSV lines in which text stays text, even in a spreadsheet. */
public final class Csv {
    private static final Pattern FORMULA = Pattern.compile("[=+\\-@\t\r]");

    private Csv() {}

    /** One line, with its newline. Pass numbers as {@link Number}s: text that begins with a minus is defused. */
    public static String line(List<?> cells) {
        return CSVFormat.RFC4180.format(cells.stream().map(Csv::defused).toArray()) + "\n";
    }

    private static Object defused(Object cell) {
        return !(cell instanceof Number) && FORMULA.matcher(cell.toString()).lookingAt() ? "'" + cell : cell;
    }
}
