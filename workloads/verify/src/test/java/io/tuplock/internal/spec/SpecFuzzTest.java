package io.tuplock.internal.spec;

import static io.tuplock.internal.testkit.Expect.FILE;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.tuplock.internal.logical.LogicalRuntime;
import io.tuplock.internal.scenario.Scenario;
import io.tuplock.internal.tester.TuplockServer;
import io.tuplock.internal.testkit.Expect;
import io.tuplock.internal.testkit.Seeds;
import io.tuplock.variant.Variants;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** A spec: read, written and read again, made into scenarios, and run for one permutation. */
class SpecFuzzTest {
    /** SQL is another target's job, and a query that never ends cannot be stopped in logical time. */
    private static final List<String> STAND_INS =
            List.of("BEGIN; LOCK t", "COMMIT", "SELECT * FROM t", "DROP TABLE IF EXISTS none", "SELECT 1 / 0");

    static Stream<byte[]> seeds() {
        return Seeds.of(Seeds.files("workloads/verify/src/test/resources", "*.spec").stream());
    }

    @MethodSource("seeds")
    @FuzzTest
    void anyInput(byte[] input) {
        Expect.takenOrRefused(input, text -> use(text));
    }

    private static void use(String text) {
        SpecSource source = new SpecSource(FILE, text);
        Spec spec = SpecParser.parse(source);
        Expect.readBack(spec, () -> SpecParser.parse(FILE, SpecWriter.write(spec)));
        spec.setup().forEach(sql -> source.placeIn(sql, sql.length() / 2));

        TuplockServer.output(
                withStandIns(
                        spec.withPermutations(Permutations.of(spec).limit(1).toList())),
                LogicalRuntime.inOrder(),
                new TuplockServer.Options(() -> Variants.create("master"), false),
                Duration.ofMillis(100));

        for (Scenario scenario : Scenario.of(FILE, Scenario.Language.SQL, spec)) {
            Expect.readBack(scenario.spec(), () -> SpecParser.parse(FILE, SpecWriter.write(scenario.spec())));
        }
    }

    private static Spec withStandIns(Spec spec) {
        List<Spec.Session> sessions = spec.sessions().stream()
                .map(session -> new Spec.Session(
                        session.name(),
                        Optional.empty(),
                        session.steps().stream()
                                .map(step -> new Spec.Step(
                                        step.name(),
                                        step.session(),
                                        STAND_INS.get(step.sql().length() % STAND_INS.size())))
                                .toList(),
                        Optional.empty()))
                .toList();
        // Through the text, so that the permutation names the new steps.
        Spec changed = new Spec(List.of("CREATE TABLE t (k int)"), Optional.empty(), sessions, spec.permutations());
        return SpecParser.parse(FILE, SpecWriter.write(changed));
    }
}
