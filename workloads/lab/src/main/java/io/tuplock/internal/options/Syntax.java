package io.tuplock.internal.options;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How an option is typed.
 *
 * @param label stands for its value in the help
 * @param help empty for an option that the help leaves out
 * @param fallback its value when it is named alone, or null if it needs one
 * @param items splits a value into several, for an option that takes a list; null if it takes one value at a time
 * @param repeats whether values add up. If not, the last one counts
 */
public record Syntax(
        List<String> names,
        String label,
        String help,
        @Nullable String fallback,
        @Nullable Function<String, List<String>> items,
        boolean repeats) {

    /** From its names and label, such as {@code -c --clients N}. Without a label it is a flag. */
    public static Syntax usage(String usage, String help) {
        List<String> words = List.of(usage.split(" ", -1));
        List<String> names = words.stream().filter(word -> word.startsWith("-")).toList();
        boolean isFlag = names.size() == words.size();
        return new Syntax(names, isFlag ? "" : words.get(names.size()), help, isFlag ? "true" : null, null, false);
    }

    public Syntax orAlone(String value) {
        return new Syntax(names, label, help, value, items, repeats);
    }

    public Syntax repeated() {
        return new Syntax(names, label, help, fallback, items, true);
    }

    public Syntax listed() {
        return listed(text -> List.of(text.split(",", -1)));
    }

    public Syntax listed(Function<String, List<String>> splitter) {
        return new Syntax(names, label, help, fallback, splitter, true);
    }

    public boolean isFlag() {
        return label.isEmpty();
    }

    /** The first long name; the others are aliases. */
    public String longName() {
        return names.stream().filter(name -> name.startsWith("--")).findFirst().orElseThrow();
    }

    /** For messages: {@code --rows}, or {@code -c (clients)}. */
    public String shown() {
        return names.get(0).startsWith("--")
                ? names.get(0)
                : names.get(0) + " (" + longName().substring(2) + ")";
    }

    /** The words that give it this value. */
    public List<String> words(String value) {
        if (isFlag()) {
            return Boolean.parseBoolean(value) ? List.of(longName()) : List.of();
        }
        return fallback != null || value.startsWith("-")
                ? List.of(longName() + "=" + value)
                : List.of(longName(), value);
    }
}
