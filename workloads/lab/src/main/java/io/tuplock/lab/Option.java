package io.tuplock.lab;

import io.tuplock.internal.options.Syntax;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * One thing that can be set, with values of one type. {@link Options} has them all.
 *
 * @param <T> the type of its values
 */
public final class Option<T> {
    private final Syntax syntax;
    private final Function<String, T> reader;
    private final Function<T, String> writer;
    private final UnaryOperator<String> settler;

    Option(Syntax syntax, Function<String, T> reader, Function<T, String> writer) {
        this(syntax, reader, writer, UnaryOperator.identity());
    }

    Option(Syntax syntax, Function<String, T> reader, Function<T, String> writer, UnaryOperator<String> settler) {
        this.settler = settler;
        this.syntax = syntax;
        this.reader = reader;
        this.writer = writer;
    }

    /** As on the command line, without its dashes. */
    public String name() {
        return syntax.longName().substring(2);
    }

    @Override
    public String toString() {
        return syntax.longName();
    }

    Syntax syntax() {
        return syntax;
    }

    /** The text that reads the same each time, so that a saved command repeats its run. */
    String settle(String text) {
        return settler.apply(text);
    }

    T read(String text) {
        return reader.apply(text);
    }

    String write(T value) {
        return writer.apply(value);
    }
}
