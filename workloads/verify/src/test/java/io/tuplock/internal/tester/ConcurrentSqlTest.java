package io.tuplock.internal.tester;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.logical.LogicalRuntime;
import io.tuplock.internal.spec.Spec;
import io.tuplock.internal.spec.SpecParser;
import io.tuplock.variant.Variants;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The SQL layer's own waits: ON CONFLICT, DDL, foreign keys and subqueries that lock. PostgreSQL 18 gave the output. */
class ConcurrentSqlTest {
    private static final Path FOLDER = Path.of("src/test/resources/sql");

    static Stream<String> names() throws IOException {
        try (Stream<Path> files = Files.list(FOLDER.resolve("specs"))) {
            return files.map(file -> file.getFileName().toString().replace(".spec", "")).sorted().toList().stream();
        }
    }

    @ParameterizedTest
    @MethodSource("names")
    void everyVariantGivesPostgresOutput(String name) throws IOException {
        Spec spec = SpecParser.read(FOLDER.resolve("specs/" + name + ".spec"));
        String expected = Files.readString(FOLDER.resolve("expected/" + name + ".out"));
        for (String variant : Variants.names()) {
            TuplockServer.Options options = new TuplockServer.Options(Variants.factory(variant), false);
            assertThat(TuplockServer.output(spec, LogicalRuntime.inOrder(), options, Duration.ofMinutes(1)))
                    .as(variant)
                    .isEqualTo(expected);
        }
    }
}
