package io.tuplock.internal.sql.function;

import static io.tuplock.internal.sql.function.SqlFunction.immutable;
import static io.tuplock.internal.sql.type.SqlType.TEXT;

import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.type.Casts;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.sql.type.Texts;
import io.tuplock.model.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The functions that turn values of any type into text. */
final class Formats {
    private static final Pattern SPECIFIER = Pattern.compile("%(?:(\\d{1,9})\\$)?(-?\\d{0,7})(.?)", Pattern.DOTALL);

    private Formats() {}

    static void addTo(Functions functions) {
        addVariadic(functions, "concat", parts -> join("", parts));
        addVariadic(
                functions,
                "concat_ws",
                parts -> parts.get(0) == null
                        ? null
                        : join(Objects.requireNonNull(parts.get(0)), parts.subList(1, parts.size())));
        addVariadic(functions, "format", parts -> parts.get(0) == null ? null : format(parts));
        functions.add(immutable("quote_ident", List.of(TEXT), TEXT, a -> Texts.identifier((String) a[0])));
        functions.addGeneric("quote_literal", types -> types.size() == 1 ? quoting("quote_literal", types) : null);
        functions.addGeneric(
                "quote_nullable",
                types -> types.size() == 1 ? quoting("quote_nullable", types).takingNulls() : null);
        functions.addGeneric(
                "pg_typeof",
                types -> types.size() == 1
                        ? immutable("pg_typeof", types, TEXT, a -> types.get(0).displayName())
                                .takingNulls()
                        : null);
    }

    /** A literal that nothing gives a type is text. */
    static List<SqlType> known(List<SqlType> types) {
        return types.stream()
                .map(type -> type.is(SqlType.UNKNOWN) ? TEXT : type)
                .toList();
    }

    private static void addVariadic(
            Functions functions, String name, Function<List<@Nullable String>, @Nullable String> body) {
        functions.addGeneric(
                name,
                types -> types.isEmpty()
                        ? null
                        : immutable(name, known(types), TEXT, a -> {
                                    List<@Nullable String> parts = new ArrayList<>();
                                    for (int i = 0; i < a.length; i++) {
                                        parts.add(
                                                a[i] == null
                                                        ? null
                                                        : types.get(i).format(a[i]));
                                    }
                                    return body.apply(parts);
                                })
                                .takingNulls()
                                .onlyStable());
    }

    private static SqlFunction quoting(String name, List<SqlType> types) {
        UnaryOperator<Object> toText = Objects.requireNonNull(Casts.find(types.get(0), TEXT, Casts.Context.EXPLICIT));
        return immutable(
                name, known(types), TEXT, a -> a[0] == null ? "NULL" : Texts.literal((String) toText.apply(a[0])));
    }

    /** Leaves out the NULLs. */
    static String join(String separator, List<@Nullable String> parts) {
        StringJoiner text = new StringJoiner(separator);
        for (String part : parts) {
            if (part != null) {
                Texts.checkLength(text.add(part).length());
            }
        }
        return text.toString();
    }

    /** The first part is the template. */
    private static String format(List<@Nullable String> parts) {
        Matcher specifier = SPECIFIER.matcher(Objects.requireNonNull(parts.get(0)));
        StringBuilder text = new StringBuilder();
        for (int number = 0; specifier.find(); ) {
            String shown = "%";
            if (!specifier.group().equals("%%")) {
                number = specifier.group(1) == null ? number + 1 : Integer.parseInt(specifier.group(1));
                shown = padded(convert(specifier.group(3), parts, number), specifier.group(2));
            }
            specifier.appendReplacement(text, Matcher.quoteReplacement(shown));
            Texts.checkLength(text.length());
        }
        return specifier.appendTail(text).toString();
    }

    private static String convert(String kind, List<@Nullable String> parts, int number) {
        if (kind.equals("*")) {
            throw Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "a width from an argument of format() is not supported");
        } else if (kind.isEmpty()) {
            throw Errors.error(Errors.INVALID_PARAMETER_VALUE, "unterminated format() type specifier");
        } else if (!"sIL".contains(kind)) {
            throw Errors.error(Errors.INVALID_PARAMETER_VALUE, "unrecognized format() type specifier \"%s\"", kind);
        } else if (number < 1 || number >= parts.size()) {
            throw Errors.error(Errors.INVALID_PARAMETER_VALUE, "too few arguments for format()");
        }
        String value = parts.get(number);
        if (value == null && kind.equals("I")) {
            throw Errors.error(Errors.NULL_VALUE_NOT_ALLOWED, "null values cannot be formatted as an SQL identifier");
        } else if (value == null) {
            return kind.equals("L") ? "NULL" : "";
        }
        return kind.equals("s") ? value : kind.equals("I") ? Texts.identifier(value) : Texts.literal(value);
    }

    private static String padded(String text, String width) {
        int wanted = Integer.parseInt("0" + width.replace("-", ""));
        String padding = " ".repeat(Math.max(0, wanted - text.codePointCount(0, text.length())));
        return width.startsWith("-") ? text + padding : padding + text;
    }
}
