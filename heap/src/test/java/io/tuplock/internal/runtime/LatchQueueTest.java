package io.tuplock.internal.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LatchQueueTest {
    private final LatchQueue<String> queue = new LatchQueue<>();
    private final Map<String, LatchQueue.Place<String>> places = new HashMap<>();

    @Test
    void aWriterWakesAloneAndAReaderWithEveryOtherReader() {
        enqueue("writer 1", "reader 1", "writer 2", "reader 2", "writer 3");

        assertThat(wakeAndRetry()).containsExactly("writer 1");
        assertThat(wakeAndRetry()).containsExactly("reader 1", "reader 2");
        enqueue("reader 3");
        assertThat(wakeAndRetry()).containsExactly("writer 2");
        assertThat(wakeAndRetry()).containsExactly("writer 3");
        assertThat(wakeAndRetry()).containsExactly("reader 3");
        assertThat(queue.isEmpty()).isTrue();
    }

    @Test
    void nobodyMoreWakesUntilOneWhoWokeHasTriedAgain() {
        enqueue("writer 1", "writer 2");

        assertThat(queue.takeThoseToWake()).isEqualTo("writer 1");
        assertThat(queue.awaitsRelease()).isFalse();
        assertThat(wakeAndRetry()).isEmpty();
        assertThat(queue.awaitsRelease()).isTrue();
        assertThat(wakeAndRetry()).containsExactly("writer 2");
    }

    private void enqueue(String... names) {
        for (String name : names) {
            queue.add(places.computeIfAbsent(name, LatchQueue.Place::new), name.startsWith("writer"));
        }
    }

    private List<String> wakeAndRetry() {
        List<String> woken = new ArrayList<>();
        for (String next = queue.takeThoseToWake();
                next != null;
                next = places.get(next).nextToWake()) {
            woken.add(next);
        }
        queue.sleeperRetries();
        return woken;
    }
}
