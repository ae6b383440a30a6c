package io.tuplock.internal.crosscheck;

import static io.tuplock.internal.tester.Conformance.under;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tuplock.internal.crosscheck.Crosscheck.Verdict;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.logical.LogicalRuntime;
import io.tuplock.internal.spec.Spec;
import io.tuplock.internal.spec.SpecParser;
import io.tuplock.internal.spec.SpecWriter;
import io.tuplock.internal.tester.Conformance;
import io.tuplock.internal.tester.IsolationTester;
import io.tuplock.internal.tester.TuplockServer;
import java.util.Iterator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** All that needs no PostgreSQL. */
class CrosscheckTest {
    private static final Spec RACE = SpecParser.parse("race.spec", """
            setup { CREATE TABLE t (v text); INSERT INTO t VALUES (''); }
            session holder step hold { BEGIN; UPDATE t SET v = v; } step free { COMMIT; } step read { SELECT v FROM t; }
            session a step a { UPDATE t SET v = v || 'A'; }
            session b step b { UPDATE t SET v = v || 'B'; }
            permutation hold a b free read
            """);

    private static Spec example(String name) {
        return SpecParser.read(Conformance.ROOT.resolveSibling("docs/examples/" + name + ".spec"));
    }

    private static String output(Spec spec, String variant) {
        return TuplockServer.output(spec, LogicalRuntime.inOrder(), under(variant), IsolationTester.DEFAULT_PATIENCE);
    }

    @ParameterizedTest
    @CsvSource({"AB, AB, SAME", "BA, BA, RACE", "BB, BA, UNMATCHED_RACE", "BB, BB, DIFFERENT", "BB, AA, DIFFERENT"})
    void aDifferenceIsARaceOnlyOnProof(String first, String later, Verdict verdict) {
        String ours = output(RACE, "master");
        Iterator<String> postgres = Stream.iterate(first, earlier -> later)
                .map(value -> ours.replace("\nAB\n", "\n" + value + "\n"))
                .iterator();
        assertThat(Crosscheck.judge(RACE, postgres::next, under("master"), 40).verdict())
                .isEqualTo(verdict);
    }

    /** PostgreSQL 18.6 sometimes loses this lock. */
    @Test
    void aKeyShareLockReachesAnUpdateThatReplacedAnAbortedOne() {
        Spec spec = example("lost-key-share");
        for (int seed = 0; seed < 20; seed++) {
            assertThat(TuplockServer.output(
                            spec, LogicalRuntime.shuffled(seed), under("master"), IsolationTester.DEFAULT_PATIENCE))
                    .endsWith("ERROR:  could not obtain lock on row in relation \"t\"\n");
        }
    }

    @Test
    void onlyMasterQueuesASecondTimeAsPostgresDoes() {
        Spec spec = example("second-queue");
        assertThat(output(spec, "master")).containsSubsequence("step unshare:", "step update: <... completed>");
        assertThat(output(spec, "combined")).containsSubsequence("step update: <... completed>", "step unshare:");
    }

    @Test
    void schedulesRepeatBySeedAndReachWaitsDeadlocksAndSerializationFailures() {
        StringBuilder all = new StringBuilder();
        for (long seed = 1; seed <= 50; seed++) {
            boolean headers = seed % 4 == 0;
            Spec spec = Crosscheck.schedule(seed, headers);
            assertThat(SpecParser.parse("again.spec", SpecWriter.write(Crosscheck.schedule(seed, headers))))
                    .isEqualTo(spec);
            all.append(output(spec, "master"));
        }
        assertThat(all)
                .contains(
                        "<waiting ...>",
                        "deadlock detected",
                        "concurrent update",
                        "duplicate key",
                        "MERGE INTO",
                        " JOIN ",
                        " UNION ",
                        " INTERSECT ",
                        " EXCEPT ")
                .doesNotContain("not supported", "syntax error", "failed:", "damaged");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            postgresql://me:secret@db.example:5418/x?sslmode=require | db.example:5418 | x
            jdbc:postgresql://db.example                             | db.example:5432 | postgres
            host = db.example port=1 dbname='a b'                    | db.example:1    | a b
            """)
    void anAddressMayBeInEitherOfLibpqsForms(String text, String place, String database) {
        assertThat(PostgresAddress.parse(text)).hasToString(place);
        assertThat(PostgresAddress.parse(text).database()).isEqualTo(database);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                           | needs one host
            port=5432 password=secret    | needs one host
            postgresql://me:secret@/x    | cannot read
            db.example                   | cannot read
            host=db.example port=65536   | from 1 to 65535
            host=db.example service=prod | "service"
            """)
    void noHostIsAssumedAndNoPasswordIsRepeated(String text, String cause) {
        assertThatThrownBy(() -> PostgresAddress.parse(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("secret");
    }
}
