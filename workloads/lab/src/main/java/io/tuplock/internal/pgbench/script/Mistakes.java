package io.tuplock.internal.pgbench.script;

import io.tuplock.internal.io.BadInputException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Gathers what is wrong with a user's files, so that one try names it all. */
public final class Mistakes {
    private static final int MOST_NAMED = 50;

    private final Set<String> messages = new LinkedHashSet<>();

    private Mistakes() {}

    /** The reader's result, unless it notes or throws a mistake. */
    public static <T> T refuseAll(Function<Mistakes, T> reader) {
        Mistakes mistakes = new Mistakes();
        try {
            T result = reader.apply(mistakes);
            if (mistakes.isEmpty()) {
                return result;
            }
        } catch (BadInputException last) {
            mistakes.add(last);
        }
        throw new BadInputException(mistakes.describe());
    }

    /** A mistake that has been met, and others that might be met next. */
    public static BadInputException of(BadInputException met, List<String> others) {
        Mistakes mistakes = new Mistakes();
        mistakes.add(met);
        others.forEach(mistakes::add);
        return new BadInputException(mistakes.describe());
    }

    public void add(BadInputException mistake) {
        add(String.valueOf(mistake.getMessage()));
    }

    public void add(String message) {
        messages.add(message);
    }

    /** Runs one step, and says whether it went without a mistake. */
    public boolean note(Runnable step) {
        try {
            step.run();
            return true;
        } catch (BadInputException mistake) {
            add(mistake);
            return false;
        }
    }

    public boolean isEmpty() {
        return messages.isEmpty();
    }

    private String describe() {
        String heading = messages.size() == 1
                ? ""
                : messages.size() + " things stand in the way"
                        + (messages.size() > MOST_NAMED ? ", and these are the first:" : ":") + "\n  ";
        return heading + messages.stream().limit(MOST_NAMED).collect(Collectors.joining("\n  "));
    }
}
