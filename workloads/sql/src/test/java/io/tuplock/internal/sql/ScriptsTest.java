package io.tuplock.internal.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.internal.threads.ThreadsRuntime;
import io.tuplock.variant.Variants;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the scripts under {@code src/test/resources}. Each line is one query, followed by its answer as comments. The
 * answers under {@code postgres} are PostgreSQL 18's; those under {@code own} are where tuplock differs on purpose.
 */
class ScriptsTest {
    static Stream<Path> scripts() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src/test/resources"))) {
            return files.filter(file -> file.toString().endsWith(".sql")).sorted().toList().stream();
        }
    }

    @ParameterizedTest
    @MethodSource("scripts")
    void everyQueryGivesTheAnswerWrittenUnderIt(Path script) throws IOException {
        List<String> expected = Files.readAllLines(script);
        List<String> actual = new ArrayList<>();
        ThreadsRuntime runtime = new ThreadsRuntime(1);
        try (Engine engine = new Engine(runtime, Variants.create("master"));
                SqlSession session = new SqlDatabase(engine).connect(runtime.newProc("script"))) {
            for (String line : expected) {
                if (!line.startsWith(Transcript.ANSWER.strip())) {
                    actual.add(line);
                    Transcript.answer(session, line).forEach(answer -> actual.add((Transcript.ANSWER + answer).strip()));
                }
            }
            Files.write(Path.of("target", script.getFileName() + ".actual"), actual);
            assertThat(engine.faults()).isEmpty();
        }
        assertThat(actual).as("%s, against its copy in target", script).isEqualTo(expected);
    }
}
