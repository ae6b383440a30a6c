package io.tuplock.internal.pgbench.expression;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One client's variables and random numbers. */
public final class Variables {
    /** A variable's name, without its colon. */
    public static final Pattern NAME = Pattern.compile("[A-Za-z_[^\\x00-\\x7F]][A-Za-z_0-9[^\\x00-\\x7F]]*");

    private static final Pattern INTEGER = Pattern.compile("\\s*[+-]?\\d+");
    private static final Pattern PLAIN_INTEGER = Pattern.compile("0|-?[1-9]\\d{0,17}");

    private final Map<String, Value> variables = new HashMap<>();
    private final ScriptRandom random;

    public Variables(long seed) {
        random = new ScriptRandom(seed);
    }

    public ScriptRandom random() {
        return random;
    }

    public void set(String name, Value value) {
        variables.put(name, value);
    }

    /** Stores text. A whole number that would be written the same way again is stored as one, to be read only once. */
    public void setText(String name, String text) {
        set(name, PLAIN_INTEGER.matcher(text).matches() ? Value.of(Long.parseLong(text)) : new Value.Text(text));
    }

    /** The variable as it was stored, or null if it never was. */
    public @Nullable Value find(String name) {
        return variables.get(name);
    }

    /** The variable as an expression sees it: never text. */
    public Value get(String name) {
        Value value = variables.get(name);
        if (value == null) {
            throw undefined(name);
        }
        return value instanceof Value.Text text ? interpret(name, text.text()) : value;
    }

    /** The variable as {@code \sleep} reads it: the whole number that its text begins with, so 2.7 is 2. */
    public Value leadingInteger(String name) {
        Value value = variables.get(name);
        if (value == null) {
            throw undefined(name);
        } else if (value instanceof Value.Int) {
            return value;
        }
        Matcher digits = INTEGER.matcher(value.text());
        if (!digits.lookingAt()) {
            throw new EvaluationException("invalid sleep time \"" + value.text() + "\" for variable \"" + name + "\"");
        }
        return interpret(name, digits.group());
    }

    public static EvaluationException undefined(String name) {
        return new EvaluationException(
                "undefined variable \"" + name + "\"; give it a value with -D " + name + "=VALUE");
    }

    private static Value interpret(String name, String text) {
        String word = text.toLowerCase(Locale.ROOT);
        if (word.equals("null")) {
            return Value.Null.VALUE;
        }
        if (abbreviates(word, "true") || abbreviates(word, "yes") || word.equals("on")) {
            return Value.of(true);
        }
        if (abbreviates(word, "false") || abbreviates(word, "no") || word.equals("off") || word.equals("of")) {
            return Value.of(false);
        }
        if (word.matches("\\s*[+-]")) {
            throw new EvaluationException("invalid input syntax for type bigint: \"" + text + "\"");
        }
        if (INTEGER.matcher(word).matches()) {
            try {
                return Value.of(Long.parseLong(word.strip()));
            } catch (NumberFormatException e) {
                throw new EvaluationException("value \"" + text + "\" is out of range for type bigint");
            }
        }
        return Value.of(CDoubles.parse(word)
                .orElseThrow(
                        () -> new EvaluationException("malformed variable \"" + name + "\" value: \"" + text + "\"")));
    }

    private static boolean abbreviates(String word, String whole) {
        return !word.isEmpty() && whole.startsWith(word);
    }
}
