package io.tuplock.internal.pgbench.expression;

import java.util.Locale;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Doubles as pgbench reads them: whatever C's strtod takes whole, and without a range error. */
final class CDoubles {
    private static final Pattern SYNTAX = Pattern.compile("\\s*+(?<sign>[+-]?)(?:(?<infinity>inf|infinity)"
            + "|(?<nan>nan(\\(\\w*+\\))?)"
            + "|0x(?<hex>\\p{XDigit}++\\.?\\p{XDigit}*+|\\.\\p{XDigit}++)(?<power>p[+-]?\\d++)?"
            + "|(?<digits>\\d++\\.?\\d*+|\\.\\d++)(e[+-]?\\d++)?)");

    private CDoubles() {}

    static OptionalDouble parse(String text) {
        Matcher number = SYNTAX.matcher(text.toLowerCase(Locale.ROOT));
        if (!number.matches()) {
            return OptionalDouble.empty();
        } else if (number.group("nan") != null) {
            return OptionalDouble.of(Double.NaN);
        } else if (number.group("infinity") != null) {
            return OptionalDouble.of(Double.parseDouble(number.group("sign") + "Infinity"));
        }
        boolean hex = number.group("hex") != null;
        double value = Double.parseDouble(hex && number.group("power") == null ? text + "p0" : text);
        boolean isZero = number.group(hex ? "hex" : "digits").matches("[0.]+");
        boolean inRange = isZero || (Double.isFinite(value) && Math.abs(value) >= Double.MIN_NORMAL);
        return inRange ? OptionalDouble.of(value) : OptionalDouble.empty();
    }
}
