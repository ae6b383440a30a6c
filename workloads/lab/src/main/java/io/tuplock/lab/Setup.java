package io.tuplock.lab;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.measure.Conditions;
import io.tuplock.internal.options.ShellWords;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.servers.Conninfo;
import io.tuplock.internal.teller.Tellers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** Values for some of the {@link Options}. Immutable: each {@code with} returns a new one. */
public final class Setup {
    private static final Setup NONE = new Setup(Map.of());

    /** As they were typed, so that a saved command reads as the user wrote it. */
    private final Map<Option<?>, List<String>> texts;

    private Setup(Map<Option<?>, List<String>> texts) {
        this.texts = texts;
    }

    /** Leaves everything at its default. */
    public static Setup none() {
        return NONE;
    }

    public static <T> Setup of(Option<T> option, T value) {
        return NONE.with(option, value);
    }

    /**
     * Sets an option. For one that can be repeated, such as {@link Options#FILE}, it adds a value.
     *
     * @throws IllegalArgumentException if the option does not take this value
     */
    public <T> Setup with(Option<T> option, T value) {
        return withText(option, option.write(value));
    }

    /** The same, with the value written as on the command line. */
    public Setup withText(Option<?> option, String text) {
        List<String> values = new ArrayList<>(option.syntax().repeats() ? textsOf(option) : List.of());
        values.add(option.settle(text));
        Map<Option<?>, List<String>> more = new HashMap<>(texts);
        more.put(option, List.copyOf(values));
        Setup setup = new Setup(more);
        var unused = setup.all(option);
        return setup;
    }

    /** With each of another's values, as if they had been given after these. */
    public Setup with(Setup other) {
        Setup setup = this;
        for (Option<?> option : Options.all()) {
            for (String text : other.textsOf(option)) {
                setup = setup.withText(option, text);
            }
        }
        return setup;
    }

    public Setup without(Option<?> option) {
        Map<Option<?>, List<String>> fewer = new HashMap<>(texts);
        fewer.remove(option);
        return new Setup(fewer);
    }

    public boolean has(Option<?> option) {
        return texts.containsKey(option);
    }

    /** The option's last value, if it was given one. */
    public <T> Optional<T> get(Option<T> option) {
        return all(option).stream().reduce((earlier, later) -> later);
    }

    /** Every value that the option was given. */
    public <T> List<T> all(Option<T> option) {
        Function<String, List<String>> items =
                Objects.requireNonNullElse(option.syntax().items(), List::of);
        return textsOf(option).stream()
                .flatMap(text -> items.apply(text).stream())
                .map(option::read)
                .toList();
    }

    /** The words of a command line that give it again, but for any password. */
    public List<String> arguments() {
        return Options.all().stream()
                .flatMap(option -> textsOf(option).stream()
                        .map(text -> option == Options.POSTGRES
                                ? Conninfo.parse(text).toString()
                                : text)
                        .flatMap(text -> option.syntax().words(text).stream()))
                .toList();
    }

    @Override
    public String toString() {
        return ShellWords.join(arguments());
    }

    Conditions conditions() {
        return Runs.conditions(this, EngineKind.SERVE, Tellers.HIGH_CONTENTION);
    }

    boolean is(Option<Boolean> flag) {
        return get(flag).orElse(false);
    }

    /** Of a name that is given twice, the last value counts. */
    Map<String, String> pairs(Option<Map.Entry<String, String>> option) {
        Map<String, String> pairs = new LinkedHashMap<>();
        all(option).forEach(pair -> pairs.put(pair.getKey(), pair.getValue()));
        return pairs;
    }

    /** Refuses the first of these options that is given, with its name before the reason. */
    void refuse(String reason, Option<?>... options) {
        for (Option<?> option : options) {
            if (has(option)) {
                throw new BadInputException(option + " " + reason);
            }
        }
    }

    private List<String> textsOf(Option<?> option) {
        return texts.getOrDefault(option, List.of());
    }
}
