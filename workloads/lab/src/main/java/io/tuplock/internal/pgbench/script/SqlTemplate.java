package io.tuplock.internal.pgbench.script;

import io.tuplock.internal.pgbench.expression.Place;
import io.tuplock.internal.pgbench.expression.Value;
import io.tuplock.internal.pgbench.expression.Variables;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * SQL with variables in it. As in pgbench, one may stand anywhere, even inside quotes or as part of a name.
 *
 * @param source the text as it was written, with {@code \;} and {@code \:} resolved
 * @param compound whether it holds several statements, joined by {@code \;}
 */
public record SqlTemplate(Place place, String source, List<Reference> references, boolean compound) {
    /**
     * A variable, whose colon is at {@code start} in the source.
     *
     * @param quoted whether it is in a string, a quoted name or a comment, where a colon often means something else
     */
    public record Reference(String name, int start, boolean quoted) {
        int end() {
            return start + 1 + name.length();
        }
    }

    /** The text with each variable's value in its place. */
    public String substitute(Variables scope) {
        return render(reference -> valueOf(reference, scope));
    }

    /** What {@link #substitute} writes. Inside quotes, a name that is no variable stays as it is. */
    public static String valueOf(Reference reference, Variables scope) {
        Value value = scope.find(reference.name);
        if (value == null && !reference.quoted) {
            throw Variables.undefined(reference.name);
        }
        return value == null ? ":" + reference.name : value.text();
    }

    public String render(Function<Reference, String> replacement) {
        StringBuilder text = new StringBuilder();
        int copied = 0;
        for (Reference reference : references) {
            text.append(source, copied, reference.start).append(replacement.apply(reference));
            copied = reference.end();
        }
        return text.append(source, copied, source.length()).toString();
    }

    /** Where in the file a position in the rendered text lies. It counts code points from 1, as errors do. */
    public Place placeOf(int position, Function<Reference, String> replacement) {
        String rendered = render(replacement);
        int codePoints = Math.min(Math.max(position - 1, 0), rendered.codePointCount(0, rendered.length()));
        int index = rendered.offsetByCodePoints(0, codePoints);
        for (Reference reference : references) {
            if (index > reference.start) {
                int beyond =
                        index - reference.start - replacement.apply(reference).length();
                index = beyond < 0 ? reference.start : reference.end() + beyond;
            }
        }
        return place.after(source.substring(0, index));
    }

    /** The text on one line. */
    public String oneLine() {
        return source.lines().map(String::strip).collect(Collectors.joining(" "));
    }
}
