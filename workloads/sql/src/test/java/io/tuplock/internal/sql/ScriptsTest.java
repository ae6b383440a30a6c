package io.tuplock.internal.sql;

import static io.tuplock.internal.sql.TestDatabase.failure;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.model.TuplockException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the scripts under {@code src/test/resources}. Each line is one query, followed by its answer as comments. The
 * answers under {@code postgres} are PostgreSQL 18's; those under {@code own} are where tuplock differs on purpose.
 */
class ScriptsTest {
    private static final Path FOLDER = Path.of("src/test/resources");
    private static final Pattern TOKEN = Pattern.compile("'[^']*'|\\w+|::|\\S");

    static Stream<Path> scripts() throws IOException {
        try (Stream<Path> files = Files.walk(FOLDER)) {
            return files.filter(file -> file.toString().endsWith(".sql")).sorted().toList().stream();
        }
    }

    private static List<String> queries(Path script) throws IOException {
        return Files.readAllLines(script).stream()
                .filter(line -> !line.startsWith("--"))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("scripts")
    void everyQueryGivesTheAnswerWrittenUnderIt(Path script) throws IOException {
        List<String> actual = new ArrayList<>();
        try (TestDatabase database = new TestDatabase();
                SqlSession session = database.connect()) {
            for (String query : queries(script)) {
                actual.add(query);
                Transcript.answer(session, query).forEach(answer -> actual.add(("-- " + answer).strip()));
            }
        }
        Files.write(Path.of("target", script.getFileName() + ".actual"), actual);
        assertThat(actual).as("%s, against its copy in target", script).isEqualTo(Files.readAllLines(script));
    }

    @Test
    void everyRefusalSaysWhereTheFeatureIs() throws IOException {
        try (TestDatabase database = new TestDatabase();
                SqlSession session = database.connect()) {
            for (String query : queries(FOLDER.resolve("own/unsupported.sql"))) {
                TuplockException refusal = failure(session, query);
                if (refusal != null && !query.equals("copy t from stdin")) {
                    assertThat(ErrorFields.position(refusal)).as(query).isBetween(1, query.length());
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("scripts")
    void aGarbledQueryGetsAnAnswerOrAnSqlError(Path script) throws IOException {
        List<String> queries = queries(script);
        List<String> vocabulary = tokens(String.join(" ", queries));
        Random random = new Random(Long.getLong("seed", 1));
        try (TestDatabase database = new TestDatabase();
                SqlSession session = database.connect()) {
            for (String query : queries) {
                for (int i = 0; i < Integer.getInteger("garbles", 5); i++) {
                    List<String> words = new ArrayList<>(tokens(query));
                    words.set(random.nextInt(words.size()), vocabulary.get(random.nextInt(vocabulary.size())));
                    String garbled = "rollback; begin; set local statement_timeout = 50; " + String.join(" ", words);
                    assertThat(Transcript.answer(session, garbled))
                            .as(garbled)
                            .noneMatch(line -> line.startsWith("ERROR XX"));
                }
                Transcript.answer(session, "rollback; " + query);
            }
        }
    }

    private static List<String> tokens(String text) {
        return TOKEN.matcher(text).results().map(MatchResult::group).toList();
    }
}
