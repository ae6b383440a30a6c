package io.tuplock.internal.jmh.forks;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How long a fork runs.
 *
 * @param measured the length of all its turns together
 * @param turn about how long one of them is, which is one of JMH's iterations
 * @param mostWarmUpSeconds null to leave it to the warm-up
 */
public record Timing(
        Duration measured, Duration turn, @Nullable Integer mostWarmUpSeconds) {
    int turns() {
        return (int) Math.max(1, measured.dividedBy(turn));
    }

    Duration exactTurn() {
        return measured.dividedBy(turns());
    }
}
