package io.tuplock.internal.measure;

import java.time.Duration;
import java.util.function.Consumer;

/** Who gets a line of progress, and how often on the run's own clock. */
public record Pulse(Duration every, Consumer<String> listener) {
    public static final Pulse NONE = new Pulse(Duration.ZERO, line -> {});
}
