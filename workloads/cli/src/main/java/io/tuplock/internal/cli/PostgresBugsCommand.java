package io.tuplock.internal.cli;

import io.tuplock.internal.scenario.Spelling;
import io.tuplock.internal.table.PostgresBug;
import io.tuplock.internal.verify.PostgresBugs;
import io.tuplock.internal.verify.ReportText;
import io.tuplock.internal.verify.SearchRequest;
import io.tuplock.internal.verify.SearchResult;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "postgres-bugs",
        description =
                "Switch on each known bug in PostgreSQL's row locks, and let verify's generated programs find it.",
        footer = {
            "",
            "The exit status is 1 if a bug is missed, or if the search finds a fault with the bugs off.",
            "",
            "Examples:",
            "  tuplock study postgres-bugs",
            "  tuplock study postgres-bugs --bug reused-line",
        })
@SuppressWarnings("NullAway.Init") // Picocli sets the spec.
final class PostgresBugsCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(
            names = "--bug",
            split = ",",
            paramLabel = "NAME",
            description = "Only these bugs, and no search with all of them off.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--seed", paramLabel = "N", description = "For the generated programs (default: 1).")
    private long seed = 1;

    @Override
    public Integer call() {
        PrintWriter out = spec.commandLine().getOut();
        Set<PostgresBug> bugs = names.isEmpty() ? EnumSet.allOf(PostgresBug.class) : PostgresBugs.named(names);
        List<String> table = new ArrayList<>(List.of(row("bug", "fixed in", "schedules", "smallest run")));
        boolean right = true;
        for (PostgresBug bug : bugs) {
            SearchResult result = search(Set.of(bug));
            boolean shown = result.counterexample()
                    .filter(found -> PostgresBugs.areTheCause(found.finding()))
                    .isPresent();
            right &= shown;
            out.println(Spelling.of(bug) + ": " + bug.mechanism() + ".\n");
            result.counterexample().ifPresent(found -> out.println("Found in " + ReportText.story(found)));
            out.println(result.verdict() + "\n");
            table.add(row(Spelling.of(bug), bug.isInPostgres18() ? "not yet" : bug.fixedIn(), result, "MISSED")
                    + (shown || result.passed() ? "" : ", but also with the bug off"));
        }
        if (names.isEmpty()) {
            SearchResult result = search(Set.of());
            right &= result.passed();
            result.counterexample().ifPresent(found -> out.println(ReportText.story(found) + "\n" + result.verdict()));
            table.add(row("(all off)", "", result, "no fault"));
        }
        table.forEach(out::println);
        return right ? ExitStatus.DONE : ExitStatus.FAULT;
    }

    private SearchResult search(Set<PostgresBug> bugs) {
        SearchProgressLine progress = new SearchProgressLine(spec.commandLine().getErr());
        try {
            SearchRequest search =
                    SearchRequest.of("master").bugs(bugs).seed(seed).onProgress(progress);
            // A scenario that somebody wrote could be a hint, so a bug must be found without them.
            return (bugs.isEmpty() ? search : search.scenario("generated")).run();
        } finally {
            progress.erase();
        }
    }

    private static String row(String bug, String fixedIn, SearchResult result, String ifPassed) {
        return row(
                bug,
                fixedIn,
                String.format(Locale.ROOT, "%,d", result.schedules()),
                result.counterexample()
                        .map(found -> ReportText.size(found.finding()) + ": "
                                + found.finding().fault().kind().label())
                        .orElse(ifPassed));
    }

    private static String row(String bug, String fixedIn, String schedules, String run) {
        return String.format(Locale.ROOT, "%-22s%-10s%9s  %s", bug, fixedIn, schedules, run);
    }
}
