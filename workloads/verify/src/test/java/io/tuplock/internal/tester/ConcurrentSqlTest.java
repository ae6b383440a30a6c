package io.tuplock.internal.tester;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.logical.LogicalRuntime;
import io.tuplock.internal.spec.Spec;
import io.tuplock.internal.spec.SpecParser;
import io.tuplock.variant.Variants;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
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

    /** Either table can drive a join of two that look alike, and then its order is the one that rows are locked in. */
    @Test
    void aStepWhoseLocksDependOnThePlanIsNamed(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("either.spec"), """
        setup { CREATE TABLE a (id int PRIMARY KEY); CREATE TABLE b (id int PRIMARY KEY); }
        session s
        step either { SELECT FROM a JOIN b USING (id) FOR UPDATE; }
        step ordered { SELECT FROM a JOIN b USING (id) ORDER BY id FOR UPDATE; }
        step unlocked { SELECT FROM a JOIN b USING (id); }
        """);
        List<String> notes = new ArrayList<>();

        new SpecBatch(
                        List.of(file),
                        List.of(Conformance.under("master")),
                        Duration.ofMinutes(1),
                        new PrintWriter(Writer.nullWriter()),
                        notes::add)
                .print();

        assertThat(notes).singleElement().asString().contains("either.spec:3:", "step either depends on the plan");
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
