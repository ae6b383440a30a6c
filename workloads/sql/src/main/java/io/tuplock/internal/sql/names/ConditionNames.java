package io.tuplock.internal.sql.names;

import io.tuplock.internal.io.Resources;
import io.tuplock.model.TuplockException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The names of error conditions, such as {@code unique_violation}. {@code scripts/record-names} lists them. */
public final class ConditionNames {
    private static final Map<String, List<String>> STATES = Stream.of(
                    Resources.text(ConditionNames.class, "conditions.txt")
                            .strip()
                            .split("\\s+", -1))
            .map(entry -> entry.split("=", 2))
            .collect(Collectors.groupingBy(
                    entry -> entry[0], Collectors.mapping(entry -> entry[1], Collectors.toList())));

    private ConditionNames() {}

    public static boolean isState(String text) {
        return text.matches("[0-9A-Z]{5}");
    }

    /** The SQLSTATEs of a name, of which a few have two. An SQLSTATE stands for itself. */
    public static List<String> statesOf(String condition) {
        List<String> states = isState(condition) ? List.of(condition) : STATES.get(condition);
        if (states == null) {
            throw new TuplockException("42704", "unrecognized exception condition \"" + condition + "\"");
        }
        return states;
    }
}
