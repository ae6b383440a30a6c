package io.tuplock.internal.verify;

import io.tuplock.internal.scenario.BuiltInScenarios;
import io.tuplock.internal.scenario.Scenario;
import io.tuplock.internal.spec.SpecParser;
import io.tuplock.variant.Variant;
import io.tuplock.variant.Variants;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Searches a built-in scenario, or with {@code SQL} a spec, to the default depth, shrinks what it finds, saves it, and replays that. */
public final class Catch implements Function<String, String> {
    private static final String SPEC = """
            setup { CREATE TABLE t (n int); INSERT INTO t VALUES (0); }
            session a  step a1 { UPDATE t SET n = 1; UPDATE t SET n = 2; }
            session b  step b1 { SELECT n FROM t; }
            """;

    /** Under {@code master}. It speaks only in strings, so that it can be called across class loaders. */
    @Override
    public String apply(String scenario) {
        return fault(Variants.factory("master"), scenario);
    }

    static String fault(Supplier<Variant> variant, String scenario) {
        Finding shrunk = SearchRequest.of(variant)
                .scenarios(
                        scenario.equals("SQL")
                                ? Scenario.of("x", Scenario.Language.SQL, SpecParser.parse("x", SPEC))
                                : List.of(BuiltInScenarios.named(scenario)))
                .run()
                .counterexample()
                .orElseThrow(() -> new AssertionError("not caught"))
                .finding();
        Finding read =
                ScheduleFile.parse("f", new ScheduleFile("v", shrunk).format()).finding();
        Replay replay = Replay.of(read, variant);
        if (shrunk.scenario().sessions() > 3
                || !replay.exact()
                || replay.fault().filter(shrunk.fault()::equals).isEmpty()) {
            throw new AssertionError(shrunk + " was replayed as " + replay);
        }
        return shrunk.fault().toString();
    }
}
