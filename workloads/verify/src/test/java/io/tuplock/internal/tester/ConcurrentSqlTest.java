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
        setup { INSERT INTO a VALUES (1), (2); INSERT INTO b VALUES (2), (1); }
        session s
        step either { SELECT FROM a JOIN b USING (id) FOR UPDATE; }
        step ordered { SELECT FROM a JOIN b USING (id) ORDER BY id FOR UPDATE; }
        step unlocked { SELECT FROM a JOIN b USING (id); }
        """);
        assertThat(notes(file))
                .singleElement()
                .asString()
                .contains("either.spec:4:", "step either depends on the plan");
    }

    @Test
    void aStepIsNamedIfItLocksByTiesThatPostgresMayReorder(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("ties.spec"), """
        setup { CREATE TABLE j (id int, p int); INSERT INTO j SELECT g, g % 2 FROM generate_series(1, 7) g; }
        session s
        step tied { SELECT FROM j ORDER BY p LIMIT 1 FOR UPDATE SKIP LOCKED; }
        step few { SELECT FROM j WHERE id < 7 ORDER BY p LIMIT 1 FOR UPDATE; }
        step presorted { SELECT FROM j ORDER BY id / 4 LIMIT 1 FOR UPDATE; }
        step untied { SELECT FROM j ORDER BY p, id FOR UPDATE; }
        step tied_later { SELECT FROM j ORDER BY id <> 5 LIMIT 1 FOR UPDATE; }
        step unlocked { SELECT FROM j ORDER BY p; }
        step heap { SELECT FROM (SELECT id FROM j WHERE id < 6 ORDER BY p LIMIT 2) x, pg_advisory_lock(id); }
        """);

        assertThat(notes(file))
                .satisfiesExactly(
                        note -> assertThat(note).contains("step tied depends"),
                        note -> assertThat(note).contains("step heap depends"));
    }

    private static List<String> notes(Path file) {
        List<String> notes = new ArrayList<>();
        new SpecBatch(
                        List.of(file),
                        List.of(Conformance.under("master")),
                        Duration.ofMinutes(1),
                        new PrintWriter(Writer.nullWriter()),
                        notes::add)
                .print();
        return notes;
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
