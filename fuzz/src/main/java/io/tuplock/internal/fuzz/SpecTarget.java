package io.tuplock.internal.fuzz;

import io.tuplock.internal.io.TextFiles;
import io.tuplock.internal.logical.LogicalRuntime;
import io.tuplock.internal.scenario.Scenario;
import io.tuplock.internal.spec.Permutations;
import io.tuplock.internal.spec.Spec;
import io.tuplock.internal.spec.SpecParser;
import io.tuplock.internal.spec.SpecSource;
import io.tuplock.internal.spec.SpecWriter;
import io.tuplock.internal.tester.TuplockServer;
import io.tuplock.variant.Variants;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A spec: read, written and read again, made into scenarios, and run for one permutation. */
final class SpecTarget implements Target {
    /** SQL is another target's job, and a query that never ends cannot be stopped in logical time. */
    private static final List<String> STAND_INS =
            List.of("BEGIN; LOCK t", "COMMIT", "SELECT * FROM t", "DROP TABLE IF EXISTS none", "SELECT 1 / 0");

    @Override
    public List<byte[]> seeds() {
        return Seeds.of(Seeds.files("{**/tester/specs,**/reports/specs,docs/examples}/*.spec").stream());
    }

    @Override
    public void accept(byte[] input) {
        SpecSource source = new SpecSource(FILE, TextFiles.decode(FILE, input));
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
