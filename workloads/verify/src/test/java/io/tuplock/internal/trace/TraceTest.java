package io.tuplock.internal.trace;

import static io.tuplock.internal.tester.Conformance.under;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.spec.Spec;
import io.tuplock.internal.spec.SpecParser;
import io.tuplock.internal.tester.Conformance;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TraceTest {
    private static Trace trace(String name, String first, String second) {
        Spec spec = SpecParser.read(Conformance.ROOT.resolve("variant-counts/" + name + ".spec"));
        return Trace.of(name, spec, spec.permutations().get(0), under(first), under(second));
    }

    private static Trace trace(String text) {
        Spec spec = SpecParser.parse("a.spec", text);
        return Trace.of("<i>", spec, spec.permutations().get(0), under("master"), under("combined"));
    }

    private static List<String> onlyInFirst(Trace trace) {
        return trace.rows.stream()
                .filter(row -> row.second() == null)
                .map(row -> row.event().text())
                .toList();
    }

    @Test
    void combinedSavesTwoPageLocksAndAFetch() {
        Trace trace = trace("wait-commit", "master", "combined");
        assertThat(onlyInFirst(trace))
                .containsExactly(
                        "heap_lock_tuple (0,1)",
                        "lock page 0 exclusive",
                        "lock page 0 exclusive",
                        "fetch_row_version (0,4)",
                        "lock page 0 shared");
        assertThat(trace.rows).allMatch(row -> row.first() != null);
    }

    @Test
    void theManualShowsTheRealOutput() throws IOException {
        assertThat(Files.readString(Conformance.ROOT.resolveSibling("docs/specs.md")))
                .contains(trace("wait-commit", "master", "combined").text());
    }

    @Test
    void theOtherWayRoundTheWorkIsAdded() {
        assertThat(trace("wait-commit", "combined", "no-refetch").summary())
                .startsWith("Against combined, no-refetch adds 1 heap_lock_tuple and 2 buffer_lock_exclusive.");
        assertThat(trace("wait-abort", "master", "master").summary()).startsWith("The counters are equal.");
    }

    @Test
    void aQueueShowsWhatEachSessionSleepsOn() {
        assertThat(trace("two-waiters-abort", "master", "combined").first.events())
                .filteredOn(event -> event.kind() == Event.Kind.SLEEP)
                .extracting(event -> event.text().replaceAll("/\\d+", ""))
                .containsExactly("sleeps on xid holder", "sleeps on the tuple lock of (0,1)", "sleeps on xid waiter");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
        UPDATE t SET n = 0 WHERE id = 1 AND st = 'new';      drops t(0,2): it fails (st = 'new'::text), as st is 'done'::text
        SELECT 1 FROM t WHERE n < 5 FOR UPDATE;              drops t(0,2): it fails (n < 5), as n is 7
        DELETE FROM t USING u WHERE t.n < u.most;            drops t(0,2): it fails (t.n < u.most), as t.n is 7 and u.most is 3
        UPDATE t SET n = 0 WHERE n < 9;                      ""
        """)
    void aFailedRecheckNamesTheRowAndTheCondition(String sql, String drop) {
        Trace trace = trace("""
                setup { CREATE TABLE t (id int, st text, n int); INSERT INTO t VALUES (1, 'new', 1);
                        CREATE TABLE u (most int); INSERT INTO u VALUES (3); }
                session a step hold { BEGIN; UPDATE t SET st = 'done', n = 7; } step commit { COMMIT; }
                session b step ask { SQL }
                permutation hold ask commit
                """.replace("SQL", sql));
        assertThat(trace.first.events().stream()
                        .filter(event -> event.kind() == Event.Kind.DROP)
                        .map(Event::text)
                        .collect(Collectors.joining()))
                .isEqualTo(drop);
    }

    @Test
    void aVersionOnAnotherPageAndAMultixactAreShown() {
        Trace trace = trace("""
                setup { CREATE TABLE t (id int); INSERT INTO t SELECT x FROM generate_series(1, 226) x; }
                session a step share { BEGIN; SELECT * FROM t WHERE id = 1 FOR KEY SHARE; }
                session b step move { UPDATE t SET id = 0 WHERE id = 1; }
                permutation share move
                """);
        assertThat(trace.first.events())
                .extracting(event -> event.text().replaceAll("/\\d+", ""))
                .anyMatch(text -> text.startsWith("(0,1) xmax={a FOR_KEY_SHARE, b NO_KEY_UPDATE} ctid=(1,1)"))
                .anyMatch(text -> text.startsWith("(1,1) new: xmin=b xmax=a"));
    }
}
