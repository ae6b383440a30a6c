package io.tuplock.internal.scriptcases;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.io.TextFiles;
import io.tuplock.internal.pgbench.Source;
import io.tuplock.internal.pgbench.expression.EvaluationException;
import io.tuplock.internal.pgbench.expression.Variables;
import io.tuplock.internal.pgbench.script.Script;
import io.tuplock.internal.pgbench.script.SetupFile;
import io.tuplock.internal.pgbench.script.SqlTemplate;
import io.tuplock.internal.scenario.Dialogue;
import io.tuplock.internal.scenario.Premises;
import io.tuplock.internal.scenario.Scenario;
import io.tuplock.internal.spec.Spec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * The scenarios in which each of a few clients runs one of the scripts once.
 *
 * @param scripts as {@code -f} takes them. A weight matters only if it is 0
 */
public record ScriptCases(
        List<String> scripts, List<Path> setups, Map<String, String> variables, int clients, long seed) {
    /** More cases than this are cut off, those with the fewest equal keys first. */
    public static final int MAX_CASES = 100;

    private static final int SAMPLES = 5_000;

    /** The clients' draws, and how many of their keys equal an earlier one of the same column. */
    private record Case(List<Draw> draws, int coincidences) {}

    /** One for each case. The language is one of those of SQL. */
    public List<Scenario> scenarios(Scenario.Language language) {
        List<Script> parsed = scripts.stream()
                .map(Source::file)
                .filter(source -> source.weight() > 0)
                .map(source -> Script.parse(source.name(), source.text()))
                .toList();
        if (parsed.isEmpty()) {
            throw new BadInputException("every script has a weight of 0");
        }
        List<String> setup = setups.stream()
                .flatMap(file -> SetupFile.parse(file.toString(), TextFiles.read(file)).stream())
                .map(this::substitute)
                .toList();
        String name =
                String.valueOf(Path.of(parsed.get(0).name()).getFileName()).replaceFirst("\\.[^.]*$", "");
        List<Scenario> scenarios = new ArrayList<>();
        for (Case each : cases(parsed)) {
            List<Spec.Session> sessions = new ArrayList<>();
            Map<String, Dialogue> dialogues = new HashMap<>();
            for (Draw draw : each.draws) {
                String client = "c" + draw.client();
                dialogues.put(client, draw);
                List<Spec.Step> steps = List.of(new Spec.Step(client, sessions.size(), client));
                sessions.add(new Spec.Session(client, Optional.empty(), steps, Optional.empty()));
            }
            Spec spec = new Spec(setup, Optional.empty(), sessions, List.of());
            scenarios.add(new Scenario(name + "-" + (scenarios.size() + 1), language, spec, Premises.NONE, dialogues));
        }
        return scenarios;
    }

    /** A check with the variables in their places, but for {@code :transactions}, which each run fills in. */
    public String check(String sql) {
        List<SqlTemplate> statements = SetupFile.parse("--check", sql);
        if (statements.size() > 1) {
            throw new BadInputException("--check takes one query; repeat the option for more");
        }
        return substitute(statements.get(0));
    }

    private String substitute(SqlTemplate template) {
        Variables scope = new Variables(seed);
        scope.setText("scale", "1");
        scope.setText("transactions", ":transactions");
        variables.forEach(scope::setText);
        try {
            return template.substitute(scope);
        } catch (EvaluationException e) {
            throw template.place().error(String.valueOf(e.getMessage()));
        }
    }

    private List<Case> cases(List<Script> parsed) {
        SplittableRandom random = new SplittableRandom(seed);
        Map<List<Object>, Case> byPattern = new LinkedHashMap<>();
        for (int sample = 0; sample < SAMPLES; sample++) {
            // Clients differ only in their number, so the scripts are dealt to them in order.
            int[] chosen = random.ints(clients, 0, parsed.size()).sorted().toArray();
            long shared = random.nextLong();
            List<Draw> draws = new ArrayList<>();
            List<Object> pattern = new ArrayList<>();
            Map<List<String>, Integer> firstUse = new HashMap<>();
            int coincidences = 0;
            for (int client = 0; client < clients; client++) {
                long own = sample % 4 == 0 ? shared : random.nextLong();
                draws.add(new Draw(parsed.get(chosen[client]), variables, client, own, sample % 8 > 1));
                pattern.add("script " + chosen[client]);
                for (Draw.Key key : draws.get(client).keys()) {
                    int first = firstUse.computeIfAbsent(List.of(key.column(), key.value()), unused -> pattern.size());
                    coincidences += first < pattern.size() && !key.column().isEmpty() ? 1 : 0;
                    pattern.add(List.of(key.line(), first));
                }
            }
            byPattern.putIfAbsent(pattern, new Case(draws, coincidences));
        }
        return byPattern.values().stream()
                .sorted(Comparator.comparingInt(Case::coincidences).reversed())
                .limit(MAX_CASES)
                .toList();
    }
}
