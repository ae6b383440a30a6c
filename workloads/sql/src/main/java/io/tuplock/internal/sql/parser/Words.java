package io.tuplock.internal.sql.parser;

import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.ast.TypeName;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.parser.SqlParser.NameContext;
import io.tuplock.internal.sql.parser.SqlParser.NamesContext;
import io.tuplock.internal.sql.parser.SqlParser.OptionContext;
import io.tuplock.internal.sql.parser.SqlParser.OptionListContext;
import io.tuplock.internal.sql.parser.SqlParser.QualifiedNameContext;
import io.tuplock.internal.sql.parser.SqlParser.QualifiedNamesContext;
import io.tuplock.internal.sql.parser.SqlParser.RelationContext;
import io.tuplock.internal.sql.parser.SqlParser.TypeNameContext;
import io.tuplock.internal.sql.parser.SqlParser.WordContext;
import io.tuplock.internal.sql.type.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Reads the smallest parts of a parse tree: names, strings, types and options. */
final class Words {
    /** A doubled quote, or the gap between two parts of a string. */
    private static final Pattern QUOTES = Pattern.compile("'(?:\\s++|--[^\\r\\n]*+)*+'");

    private static final Pattern ESCAPE = Pattern.compile(
            QUOTES.pattern() + "|\\\\(?:([0-7]{1,3})|x(\\p{XDigit}{1,2})|u(\\p{XDigit}{4})|U(\\p{XDigit}{8})|(.))",
            Pattern.DOTALL);

    private Words() {}

    static int position(Token token) {
        return token.getStartIndex() + 1;
    }

    static int position(ParserRuleContext context) {
        return position(context.getStart());
    }

    /** The identifier that a name or a label spells. */
    static String text(ParserRuleContext name) {
        return text(name.getStart());
    }

    static String text(Token token) {
        String written = token.getText();
        if (token.getType() == SqlLexer.QUOTED_IDENTIFIER) {
            if (written.length() == 2) {
                throw Unsupported.near(token, "zero-length delimited identifier");
            }
            return Name.clip(written.substring(1, written.length() - 1).replace("\"\"", "\""), Name.MAX_BYTES);
        }
        return Name.folded(written);
    }

    static @Nullable String optionalText(@Nullable ParserRuleContext name) {
        return name == null ? null : text(name);
    }

    /** The keywords of a rule, in lower case and joined by spaces. */
    static String phrase(ParserRuleContext keywords) {
        return keywords.children.stream()
                .map(child -> child.getText().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(" "));
    }

    /** The enum constant that a phrase stands for. */
    static String constantName(String phrase) {
        return phrase.toUpperCase(Locale.ROOT).replace(' ', '_');
    }

    static Name name(NameContext name) {
        return new Name(text(name), position(name));
    }

    static List<Name> names(@Nullable NamesContext names) {
        return names == null ? List.of() : each(names.name(), Words::name);
    }

    static Name name(QualifiedNameContext name) {
        String schema = optionalText(name.schema);
        if (schema != null && schema.matches("pg_temp.*|pg_toast|information_schema")) {
            throw Errors.unsupported(position(name), "schema \"" + schema + "\"");
        }
        return new Name(schema, text(name.object), position(name));
    }

    /** The value of a setting. A list of schemas keeps the quotes that its names need. */
    static String settingValue(String setting, List<WordContext> words) {
        return String.join(
                ", ", each(words, word -> setting.equals("search_path") ? Texts.identifier(word(word)) : word(word)));
    }

    static List<Name> qualifiedNames(@Nullable QualifiedNamesContext names) {
        return names == null ? List.of() : each(names.qualifiedName(), Words::name);
    }

    static Query.TableSource table(RelationContext relation) {
        QualifiedNameContext name = relation.qualifiedName();
        return new Query.TableSource(name(name), relation.ONLY() != null, name.schema != null);
    }

    static TypeName type(TypeNameContext type) {
        // In quotes, char is the type of one byte.
        String name = (type.base.getText().equals("\"char\"") ? type.base.getText() : text(type.base))
                + (type.PRECISION() == null ? "" : " precision")
                + (type.VARYING() == null ? "" : " varying")
                + (type.timeZone() == null ? "" : " " + phrase(type.timeZone()))
                + (type.array == null ? "" : "[]");
        return new TypeName(
                type.name().size() > 1 ? text(type.name(0)) : null,
                name,
                each(type.INTEGER(), n -> smallInteger(n.getText(), n.getSymbol())),
                position(type));
    }

    static int smallInteger(String digits, Token token) {
        try {
            return Integer.parseInt(digits);
        } catch (NumberFormatException e) {
            throw Unsupported.syntaxError(token);
        }
    }

    static String string(Token token) {
        String written = token.getText();
        return switch (written.charAt(0)) {
            case '\'' ->
                QUOTES.matcher(written.substring(1, written.length() - 1)).replaceAll(Words::unquote);
            case '$' -> {
                int tag = written.indexOf('$', 1) + 1;
                yield written.substring(tag, written.length() - tag);
            }
            default ->
                ESCAPE.matcher(written.substring(2, written.length() - 1))
                        .replaceAll(escape -> Matcher.quoteReplacement(unescape(escape, token)));
        };
    }

    private static String unquote(MatchResult quotes) {
        return quotes.group().equals("''") ? "'" : "";
    }

    private static String unescape(MatchResult escape, Token token) {
        if (escape.group().startsWith("'")) {
            return unquote(escape);
        }
        if (escape.group(5) != null) {
            int control = "bfnrt".indexOf(escape.group(5));
            return control < 0 ? escape.group(5) : "\b\f\n\r\t".substring(control, control + 1);
        }
        boolean octal = escape.group(1) != null;
        long code = Long.parseLong(escape.group().substring(octal ? 1 : 2), octal ? 8 : 16);
        if ((octal || escape.group(2) != null) && code > Byte.MAX_VALUE) {
            throw Errors.unsupported(position(token), "a byte escape outside ASCII");
        }
        if (code == 0 || code > Character.MAX_CODE_POINT) {
            throw Unsupported.near(token, "invalid Unicode escape value");
        }
        return Character.toString((int) code);
    }

    static String word(WordContext word) {
        if (word.label() != null) {
            return text(word.label());
        }
        return word.STRING() == null ? word.getText() : string(word.getStart());
    }

    static Map<String, String> options(@Nullable OptionListContext list) {
        Map<String, String> options = new LinkedHashMap<>();
        for (OptionContext option : list == null ? List.<OptionContext>of() : list.option()) {
            String name = (option.name() == null ? "" : text(option.name()) + ".") + text(option.label());
            options.put(name, option.word() == null ? "true" : word(option.word()));
        }
        return options;
    }

    static <T, R> List<R> each(List<T> items, Function<T, R> build) {
        List<R> built = new ArrayList<>(items.size());
        for (T item : items) {
            built.add(build.apply(item));
        }
        return built;
    }
}
