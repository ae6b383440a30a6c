package io.tuplock.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.testkit.Seeds;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The recorded replies are PostgreSQL 18's. {@code .ci/checks/dialogues} asks it again. */
class DialogueTest extends WithServer {
    static Stream<String> recorded() {
        return Seeds.files("workloads/server/src/test/resources/dialogues", "*.txt").stream()
                .flatMap(text -> DialogueFile.paragraphs(text).stream());
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("recorded")
    void repliesAsPostgresDoes(String dialogue) throws IOException {
        assertThat(DialogueFile.answered(dialogue, server.address())).isEqualTo(dialogue);
    }
}
