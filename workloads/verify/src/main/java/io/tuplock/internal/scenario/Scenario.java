package io.tuplock.internal.scenario;

import io.tuplock.internal.explore.ExploreRuntime;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.spec.Spec;
import io.tuplock.internal.spec.SpecWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Sessions whose steps may interleave in any way. The setup blocks, the sessions' too, run first and in order.
 *
 * @param spec it has no permutations
 */
public record Scenario(String name, Language language, Spec spec) {
    private static final Pattern TIMER = Pattern.compile("(?i)\\b(lock_timeout|statement_timeout|pg_sleep)\\b");

    /** What the spec's blocks are written in. */
    public enum Language {
        ACTIONS,
        SQL,
        SQL_SERIALIZABLE_AS_REPEATABLE_READ
    }

    public Scenario {
        if (spec.sessions().size() > ExploreRuntime.MAX_PROCS) {
            throw new BadInputException(name + ": the search takes at most " + ExploreRuntime.MAX_PROCS + " sessions");
        }
    }

    /**
     * A user's spec. Its steps are often alternatives, such as a commit and a rollback, so each permutation says which
     * of them each session runs. Permutations that differ only in how they interleave give one scenario.
     */
    public static List<Scenario> of(String name, Language language, Spec spec) {
        Map<List<Spec.Session>, Integer> firstPermutation = new LinkedHashMap<>();
        for (int i = 0; i < spec.permutations().size(); i++) {
            firstPermutation.putIfAbsent(sessionsIn(spec, spec.permutations().get(i)), i + 1);
        }
        Scenario whole = new Scenario(name, language, spec.withPermutations(List.of()));
        List<Scenario> scenarios = new ArrayList<>();
        firstPermutation.forEach((sessions, number) ->
                scenarios.add(whole.with(firstPermutation.size() == 1 ? name : name + "-" + number, sessions)));
        return scenarios.isEmpty() ? List.of(whole) : scenarios;
    }

    public int sessions() {
        return spec.sessions().size();
    }

    public int steps() {
        return spec.sessions().stream()
                .mapToInt(session -> session.steps().size())
                .sum();
    }

    /** Whether it has timers of its own, which the search lets expire only when nobody can run. */
    public boolean hasTimers() {
        return TIMER.matcher(SpecWriter.write(spec)).find();
    }

    /** Every scenario that lacks one session of this one, and then every one that lacks one step. */
    public List<Scenario> smaller() {
        List<Scenario> smaller = new ArrayList<>();
        List<Spec.Session> sessions = spec.sessions();
        for (int i = 0; i < sessions.size() && sessions.size() > 1; i++) {
            smaller.add(with(name, without(sessions, i)));
        }
        for (int i = 0; i < sessions.size(); i++) {
            Spec.Session session = sessions.get(i);
            for (int step = 0; step < session.steps().size() && session.steps().size() > 1; step++) {
                List<Spec.Session> changed = new ArrayList<>(sessions);
                changed.set(i, withSteps(session, without(session.steps(), step)));
                smaller.add(with(name, changed));
            }
        }
        return smaller;
    }

    /** The same scenario as isolationtester would take it. */
    public Spec inSql() {
        return language == Language.ACTIONS ? ActionSql.translate(spec) : spec;
    }

    /** Numbers each step by its session's place, and names apart the steps that a session runs twice. */
    private Scenario with(String newName, List<Spec.Session> sessions) {
        List<Spec.Session> numbered = new ArrayList<>();
        Map<String, Integer> uses = new LinkedHashMap<>();
        for (Spec.Session session : sessions) {
            List<Spec.Step> steps = new ArrayList<>();
            for (Spec.Step step : session.steps()) {
                steps.add(new Spec.Step(unusedName(step.name(), uses), numbered.size(), step.sql()));
            }
            numbered.add(withSteps(session, steps));
        }
        return new Scenario(newName, language, new Spec(spec.setup(), spec.teardown(), numbered, List.of()));
    }

    private static String unusedName(String name, Map<String, Integer> uses) {
        int use = uses.merge(name, 1, Integer::sum);
        return use == 1 ? name : unusedName(name + "$" + use, uses);
    }

    /** A session that the permutation leaves out matters only through its setup, and needs some step to be written. */
    private static List<Spec.Session> sessionsIn(Spec spec, Spec.Permutation permutation) {
        List<Spec.Session> sessions = new ArrayList<>();
        for (int i = 0; i < spec.sessions().size(); i++) {
            int index = i;
            Spec.Session session = spec.sessions().get(i);
            List<Spec.Step> steps = permutation.entries().stream()
                    .map(Spec.Entry::step)
                    .filter(step -> step.session() == index)
                    .toList();
            Optional<String> setup = session.setup().filter(sql -> !sql.matches("(?is)\\s*(BEGIN|SET)[^;]*;?\\s*"));
            if (!steps.isEmpty()) {
                sessions.add(withSteps(session, steps));
            } else if (setup.isPresent()) {
                sessions.add(withSteps(session, List.of(new Spec.Step(session.name() + "_idle", index, "SELECT 1"))));
            }
        }
        return sessions;
    }

    private static Spec.Session withSteps(Spec.Session session, List<Spec.Step> steps) {
        return new Spec.Session(session.name(), session.setup(), steps, session.teardown());
    }

    private static <T> List<T> without(List<T> list, int index) {
        List<T> rest = new ArrayList<>(list);
        rest.remove(index);
        return rest;
    }
}
