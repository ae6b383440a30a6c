package io.tuplock.internal.verify;

import io.tuplock.variant.Variant;
import io.tuplock.variant.Variants;
import java.util.function.Function;
import java.util.function.Supplier;

/** Searches one of the default scenarios to the default depth, shrinks what it finds, saves it, and replays that. */
public final class Catch implements Function<String, String> {
    /** Under {@code master}. It speaks only in strings, so that it can be called across class loaders. */
    @Override
    public String apply(String scenario) {
        return fault(Variants.factory("master"), scenario);
    }

    static String fault(Supplier<Variant> variant, String scenario) {
        Finding shrunk = SearchRequest.of(variant)
                .scenario(scenario)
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
