package io.tuplock.internal.tester;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.logical.LogicalRuntime;
import io.tuplock.internal.spec.SpecParser;
import io.tuplock.variant.Parameters;
import io.tuplock.variant.Pruning;
import io.tuplock.variant.Variant;
import io.tuplock.variant.Variants;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every output here was recorded from PostgreSQL, and every count inside it. */
class ConformanceTest {
    /** The spec that gets stuck was recorded with PG_TEST_TIMEOUT_DEFAULT=1. */
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    static List<Path> specs() {
        return SpecFiles.find(Conformance.ROOT);
    }

    @ParameterizedTest
    @MethodSource("specs")
    void everyVariantPrintsWhatPostgresPrinted(Path spec) throws IOException {
        String expected = Files.readString(SpecFiles.expected(spec, null).get(0));
        for (String variant : variantsFor(spec, expected)) {
            assertThat(TuplockServer.output(
                            SpecParser.read(spec), LogicalRuntime.inOrder(), Conformance.under(variant), PATIENCE))
                    .as(variant)
                    .isEqualTo(expected);
        }
    }

    /**
     * The patch set runs every spec. The others that promise PostgreSQL's results take turns, two to a spec. Those
     * that prune differently sit out the specs that show pages, and those that reorder a queue the specs in which one can
     * form or show.
     */
    private static List<String> variantsFor(Path spec, String expected) {
        boolean showsPages = expected.matches("(?s).*(ctid|heap_page_items|pg_relation_size).*");
        boolean hasQueues = SpecParser.read(spec).sessions().size() > 2 || expected.contains("pg_locks");
        List<String> others = new ArrayList<>(Variants.builtIn());
        others.removeAll(Variants.names());
        others.removeIf(name -> {
            Variant variant = Variants.create(name);
            return (hasQueues && variant.changesQueueOrder())
                    || variant.abortsTransactions()
                    || (showsPages && variant.policies(Parameters.none()).pruning() != Pruning.POSTGRES);
        });
        Collections.rotate(others, spec.getFileName().toString().hashCode());
        return Stream.concat(Variants.names().stream(), others.stream().limit(2))
                .toList();
    }

    @Test
    void theCountersAreThoseOfAnInstrumentedPostgres() throws IOException {
        Path folder = Conformance.ROOT.resolve("variant-counts");
        List<TuplockServer.Options> variants =
                Variants.names().stream().map(Conformance::under).toList();
        SpecBatch batch = new SpecBatch(
                SpecFiles.find(folder), variants, PATIENCE, new PrintWriter(new StringWriter()), note -> {});

        assertThat(batch.print()).isEqualTo(SpecBatch.Result.GOOD);
        assertThat(Files.readAllLines(folder.resolve("counts.csv")))
                .filteredOn(row -> !row.startsWith("two-waiters-commit,"))
                .hasSizeGreaterThan(200)
                .isSubsetOf(batch.countersCsv().lines().toList());
    }
}
