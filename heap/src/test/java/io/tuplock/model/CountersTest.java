package io.tuplock.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class CountersTest {
    private final Counters earlier = counters(2, Map.of("own", 1L));
    private final Counters later = counters(5, Map.of("own", 4L, "new", 1L));

    @Test
    void aDifferenceShowsWhatWasCountedBetween() {
        assertThat(later.minus(earlier)).hasToString("[heap_update=3, variant.new=1, variant.own=3]");
    }

    @Test
    void countersAreEqualIfEveryValueIs() {
        assertThat(later.minus(earlier).plus(earlier)).isEqualTo(later).hasSameHashCodeAs(later);
        assertThat(earlier).isNotEqualTo(counters(2, Map.of())).isNotEqualTo(counters(3, Map.of("own", 1L)));
    }

    private static Counters counters(long updates, Map<String, Long> own) {
        return Counters.of(counter -> counter == Counter.HEAP_UPDATE ? updates : 0, own);
    }
}
