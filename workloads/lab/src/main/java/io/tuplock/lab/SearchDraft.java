package io.tuplock.lab;

import io.tuplock.internal.explore.ExploreRuntime;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.scenario.Scenario;
import io.tuplock.internal.scriptcases.ScriptCases;
import io.tuplock.internal.verify.PostgresBugs;
import io.tuplock.internal.verify.SearchRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds back those settings of a {@link Search} that depend on others, so that their order does not matter. */
final class SearchDraft {
    private static final int DEFAULT_CLIENTS = 2;

    final SearchRequest request;
    final List<Consumer<Scenario.Language>> specs = new ArrayList<>();
    final List<String> scripts = new ArrayList<>();
    final List<Path> setups = new ArrayList<>();
    final Map<String, String> variables = new LinkedHashMap<>();
    final List<String> checks = new ArrayList<>();
    final List<String> bugs = new ArrayList<>();
    Scenario.Language language = Scenario.Language.SQL;

    @Nullable
    Integer clients;

    SearchDraft(SearchRequest request) {
        this.request = request;
    }

    SearchRequest finish() {
        request.bugs(PostgresBugs.named(bugs));
        Optional<ScriptCases> cases = cases();
        specs.forEach(spec -> spec.accept(language));
        cases.ifPresent(each -> request.scenarios(each.scenarios(language)));
        checks.forEach(
                check -> request.check(cases.map(each -> each.check(check)).orElse(check)));
        return request;
    }

    private Optional<ScriptCases> cases() {
        if (scripts.isEmpty() && (!setups.isEmpty() || !variables.isEmpty() || clients != null)) {
            throw new BadInputException("--setup, -D and -c need a script to run: add -f FILE");
        } else if (scripts.isEmpty()) {
            return Optional.empty();
        } else if (setups.isEmpty()) {
            throw new BadInputException("-f needs --setup FILE: every schedule loads the tables anew, so pgbench's own"
                    + " are too large to search");
        }
        int count = clients == null ? DEFAULT_CLIENTS : clients;
        if (count < 1 || count > ExploreRuntime.MAX_PROCS) {
            throw new BadInputException("-c must be from 1 to " + ExploreRuntime.MAX_PROCS + ", not " + count);
        }
        return Optional.of(new ScriptCases(
                scripts, setups, variables, count, request.depth().seed()));
    }
}
