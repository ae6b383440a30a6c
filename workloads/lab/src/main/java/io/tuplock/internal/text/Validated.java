package io.tuplock.internal.text;

import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.results.Caps;
import io.tuplock.internal.results.Result;
import io.tuplock.model.Counter;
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

    private static final int MOST_PAGES = 300;
    private static final int MOST_ROWS = 2;
    private static final List<Counter> OTHER_WORK =
            List.of(Counter.ROWS_INSERTED, Counter.ROWS_DELETED, Counter.MULTIXACTS_CREATED);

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
        if (Integer.parseInt(settings.getOrDefault("jobs", "1")) > Published.JOBS) {
            found.add("over " + Published.JOBS + " client threads");
        }
        if (result.runs().get(0).pagesAt(0) > MOST_PAGES) {
            found.add("large tables");
        }
        if (OTHER_WORK.stream().anyMatch(counter -> result.count(counter) > 0)) {
            found.add("other work than updates");
        }
        if (result.runs().stream().anyMatch(run -> run.retries() + run.failed() > 0)) {
            found.add("transactions that fail");
        }
        if (result.count(Counter.ROWS_UPDATED) > MOST_ROWS * result.transactions()) {
            found.add("over " + MOST_ROWS + " updated rows in a transaction");
        }
        if (result.clients() == 2) {
            found.add("2 clients, which can fall into step");
        }
        if (result.variant().endsWith("-prune")) {
            found.add("a variant whose effect on bloat the model is known to miss");
        } else if (!VARIANTS.contains(result.variant())) {
            found.add("a variant or parameter that was not measured");
        }
        return found.build();
    }
}
