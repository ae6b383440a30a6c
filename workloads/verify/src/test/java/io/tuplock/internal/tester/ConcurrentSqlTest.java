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

    /** PostgreSQL 18.6 loses a row or a value in just the steps that are named. */
    @Test
    void aStepIsNamedIfItsRecheckNeedsAPartitionThatPostgresPrunes(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("pruned.spec"), """
        setup {
          CREATE TABLE t (id int PRIMARY KEY, v int) PARTITION BY RANGE (id);
          CREATE TABLE t1 PARTITION OF t FOR VALUES FROM (MINVALUE) TO (3);
          CREATE TABLE t2 PARTITION OF t FOR VALUES FROM (3) TO (MAXVALUE);
          CREATE TABLE u (n int PRIMARY KEY, k int, w int);
          INSERT INTO t VALUES (1, 10), (3, 30);
          INSERT INTO u VALUES (1, 1, 0), (2, 3, 0);
        }
        teardown { DROP TABLE t, u; }
        session writer
        step first { BEGIN; UPDATE t SET v = 11 WHERE id = 1; UPDATE u SET w = 1 WHERE n = 1; }
        step rekey { BEGIN; UPDATE u SET k = 3 WHERE n = 1; }
        step commit { COMMIT; }
        session reader
        step sorted { SELECT * FROM (VALUES (1), (3)) x(k) JOIN t ON id = k ORDER BY v FOR UPDATE OF t; }
        step read_last { SELECT * FROM (VALUES (3), (1)) x(k) JOIN t ON id = k ORDER BY v FOR UPDATE OF t; }
        step unsorted { SELECT * FROM (VALUES (1), (3)) x(k) JOIN t ON id = k FOR UPDATE OF t; }
        step unpruned {
          SET enable_partition_pruning = off;
          SELECT * FROM (VALUES (1), (3)) x(k) JOIN t ON id = k ORDER BY v FOR UPDATE OF t;
          RESET enable_partition_pruning;
        }
        step filtered { SELECT * FROM u WHERE (SELECT v FROM t WHERE id = k) > 0 ORDER BY w FOR UPDATE; }
        step projected { SELECT (SELECT v FROM t WHERE id = k) FROM u ORDER BY w FOR UPDATE; }
        step selected { SELECT (SELECT v FROM t WHERE id = k) FROM u WHERE n = 1 FOR UPDATE; }
        step assigned { UPDATE u SET w = (SELECT v FROM t WHERE id = k) WHERE n = 1 RETURNING w; }
        step same_key { UPDATE u SET w = (SELECT v FROM t WHERE id = k) WHERE n = 1; }
        step returned { UPDATE u SET w = 2 WHERE n = 1 RETURNING (SELECT v FROM t WHERE id = k); }
        permutation first sorted commit
        permutation first read_last commit
        permutation first unsorted commit
        permutation first unpruned commit
        permutation first filtered commit
        permutation first projected commit
        permutation rekey selected commit
        permutation rekey assigned commit
        permutation first same_key commit
        permutation rekey returned commit
        """);

        assertThat(notes(file))
                .filteredOn(note -> note.contains("may prune by mistake"))
                .map(note -> note.replaceAll(".* step (\\w+) depends .*", "$1"))
                .containsExactly("sorted", "filtered", "projected", "selected", "assigned");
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
