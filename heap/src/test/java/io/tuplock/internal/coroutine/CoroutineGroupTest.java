package io.tuplock.internal.coroutine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CoroutineGroupTest {
    private final List<String> log = new ArrayList<>();
    private Coroutine first;
    private Coroutine second;

    static Stream<CoroutineGroup> groups() {
        return Stream.of(new CoroutineGroup(), CoroutineGroup.onThreads());
    }

    @Test
    void continuationsAreUsedWhereTheJdkHasThem() {
        assertThat(CoroutineGroup.hasContinuations())
                .isEqualTo(Runtime.version().feature() >= 21);
    }

    @ParameterizedTest
    @MethodSource("groups")
    void controlGoesOnlyWhereItIsSent(CoroutineGroup group) {
        first = group.spawn(() -> {
            log.add("first begins");
            first.switchTo(second);
            log.add("first ends");
        });
        second = group.spawn(() -> {
            log.add("second begins");
            second.suspend();
            second.switchTo(first);
        });

        first.resume();
        log.add("driver");
        second.resume();

        assertThat(log).containsExactly("first begins", "second begins", "driver", "first ends");
        assertThat(first.isDone()).isTrue();
        assertThat(second.isDone()).isFalse();
        assertThatIllegalStateException().isThrownBy(first::resume);
    }

    @ParameterizedTest
    @MethodSource("groups")
    void theDriverGetsTheFailureOfWhicheverRanLast(CoroutineGroup group) {
        first = group.spawn(() -> first.switchTo(second));
        second = group.spawn(() -> {
            throw new ArithmeticException("second");
        });

        assertThatThrownBy(first::resume).isInstanceOf(ArithmeticException.class);
    }

    @ParameterizedTest
    @MethodSource("groups")
    void closingUnwindsWhatHasBegunAndSkipsTheRest(CoroutineGroup group) {
        first = group.spawn(() -> {
            try {
                first.suspend();
                log.add("resumed");
            } finally {
                log.add("unwound");
                first.suspend();
                log.add("suspended while unwinding");
            }
        });
        second = group.spawn(() -> log.add("second"));
        first.resume();

        group.close();

        assertThat(log).containsExactly("unwound");
        assertThat(first.isDone() && second.isDone()).isTrue();
    }
}
