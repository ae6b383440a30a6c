package io.tuplock.internal.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WaitEventTest {
    @Test
    void aVariantsLockCountsAsHeavyweightAndNoLatchDoes() {
        assertThat(Stream.of(WaitEvent.values())
                        .filter(WaitEvent::isHeavyweightLock)
                        .map(WaitEvent::label))
                .containsExactly(
                        "Extension:Variant",
                        "Lock:extend",
                        "Lock:relation",
                        "Lock:tuple",
                        "Lock:transactionid",
                        "Lock:spectoken",
                        "Lock:advisory");
    }
}
