package io.tuplock.internal.text;

import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.results.Caps;
import io.tuplock.internal.results.Result;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Whether a modelled set-up is of the kind on which the model has been held to a real PostgreSQL. */
public final class Validated {
    public static final int CORES = 2;
    public static final int MOST_CLIENTS = 50;
    public static final Set<String> VARIANTS = Set.of(
            "master",
            "combined",
            "fair-queue",
            "wake-after-release",
            "spin",
            "no-prune",
            "eager-prune",
            "early-release",
            "slow-recheck",
            "slow-page");

    private Validated() {}

    public static String sentence(List<Result> modelled) {
        List<String> departures =
                modelled.stream().flatMap(Validated::departures).distinct().toList();
        return (departures.isEmpty()
                        ? "Their set-up lies inside what was validated"
                        : "Their set-up lies outside what was validated, since it has "
                                + String.join(", ", departures).replaceFirst(", (?!.*, )", " and "))
                + "; tuplock study validate gives the errors.";
    }

    private static Stream<String> departures(Result result) {
        Map<String, String> settings = result.settings();
        Stream.Builder<String> found = Stream.builder();
        if (!String.valueOf(CORES).equals(settings.get("cores"))) {
            found.add("other than " + CORES + " cores");
        }
        if (result.clients() > MOST_CLIENTS) {
            found.add("over " + MOST_CLIENTS + " clients");
        }
        if (!CostProfile.POSTGRES.equals(settings.get("costs"))
                || !settings.getOrDefault("cost", "").isEmpty()) {
            found.add("other costs");
        }
        if (Caps.paces(result)) {
            found.add("clients that pause");
        }
        if (!VARIANTS.contains(result.variant().replaceFirst(":.*", ""))) {
            found.add("a variant that was not measured");
        }
        return found.build();
    }
}
