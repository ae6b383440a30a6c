package io.tuplock.internal.cli;

import static io.tuplock.internal.cli.Invocation.tuplock;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LeafSplitTest {
    @ParameterizedTest
    @ValueSource(strings = {"split-under-reader", "split-under-waiter"})
    void everyScheduleGivesTheSameRows(String name) {
        Path spec = Path.of(System.getProperty("tuplock.root"), "docs/examples", name + ".spec");

        assertThat(tuplock("verify", spec.toString()).output()).containsPattern(name + " +2 +\\d+ +1 +complete\n");
    }
}
