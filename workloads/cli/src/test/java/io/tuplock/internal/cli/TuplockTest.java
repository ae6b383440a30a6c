package io.tuplock.internal.cli;

import static io.tuplock.internal.cli.Invocation.tuplock;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TuplockTest {
    @Test
    void withoutACommandItListsThem() {
        assertThat(tuplock().output()).contains("Commands:", "study");
    }

    @Test
    void anUnknownCommandIsRefusedWithTheChoices() {
        tuplock("stdy").isRefusedWith("unknown command 'stdy'", "study");
    }

    @Test
    void anUnknownOptionPointsToTheHelp() {
        tuplock("study", "--nope").isRefusedWith("unknown option '--nope'", "tuplock study --help");
    }

    @Test
    void theVersionNamesTheJava() {
        assertThat(tuplock("--version").output()).startsWith("tuplock ").contains(System.getProperty("java.home"));
    }
}
