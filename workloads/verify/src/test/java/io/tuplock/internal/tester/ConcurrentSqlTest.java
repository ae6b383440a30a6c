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

    /** The scanned version matches 2 and 3, and the later one only 3. A join could have kept either. */
    @Test
    void aRecheckThatPostgresPlanWouldDecideIsRefused(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("either.spec"), """
                setup { CREATE TABLE t AS SELECT 1 AS v; CREATE TABLE bounds AS SELECT generate_series(2, 3) AS k; }
                session holder
                step hold { BEGIN; UPDATE t SET v = 2; }
                step commit { COMMIT; }
                session waiter
                step exists { DELETE FROM t WHERE EXISTS (SELECT FROM bounds WHERE v < k); }
                permutation hold exists commit
                """);

        assertThat(TuplockServer.output(
                        SpecParser.read(file),
                        LogicalRuntime.inOrder(),
                        Conformance.under("master"),
                        Duration.ofMinutes(1)))
                .contains("ERROR:  rechecking this subquery after a concurrent update is not supported");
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
