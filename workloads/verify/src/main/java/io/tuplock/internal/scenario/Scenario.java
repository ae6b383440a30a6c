package io.tuplock.internal.scenario;

import io.tuplock.internal.explore.ExploreRuntime;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.spec.Spec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Sessions whose steps may interleave in any way. The setup blocks, the sessions' too, run first and in order.
 *
 * @param spec it has no permutations
 * @param dialogues by the text of a step, the client that runs in place of that text
 */
public record Scenario(String name, Language language, Spec spec, Premises premises, Map<String, Dialogue> dialogues) {
    private static final int STEPS_PER_ROW = 150;
    private static final Pattern COMMITS = Pattern.compile("\\b(COMMIT|END)\\b", Pattern.CASE_INSENSITIVE);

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

    public Scenario(String name, Language language, Spec spec) {
        this(name, language, spec, Premises.NONE, Map.of());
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
        return (scenarios.isEmpty() ? List.of(whole) : scenarios)
                .stream().map(Scenario::withCommitsOfTeardowns).toList();
    }

    public int sessions() {
        return spec.sessions().size();
    }

    public int steps() {
        return spec.sessions().stream()
                .mapToInt(session -> session.steps().size())
                .sum();
    }

    public Scenario with(Premises others) {
        return new Scenario(name, language, spec, others, dialogues);
    }

    /** Every scenario that lacks one session of this one. */
    public Stream<Scenario> withFewerSessions() {
        return IntStream.range(0, sessions() > 1 ? sessions() : 0)
                .mapToObj(i -> with(name, without(spec.sessions(), i, 1)));
    }

    /** Scenarios that lack a session, or else a run of steps, the longest runs first. */
    public Stream<Scenario> smaller() {
        Stream<Scenario> fewerSteps = IntStream.iterate(Integer.highestOneBit(steps()), run -> run > 0, run -> run / 2)
                .boxed()
                .flatMap(run -> IntStream.range(0, sessions()).boxed().flatMap(i -> withoutSteps(i, run)));
        return Stream.of(withFewerSessions(), fewerSteps, withShorterBlocks()).flatMap(Function.identity());
    }

    /** Where a run is taken to have no end. A generated program may be long in proportion to its rows and actions. */
    int maxSteps() {
        if (language != Language.ACTIONS) {
            return ExploreRuntime.MAX_STEPS;
        }
        int rows = Layout.of(spec).rows();
        return ExploreRuntime.MAX_STEPS
                + STEPS_PER_ROW
                        * sessions()
                        * blocks().flatMap(block -> Action.parse(block).stream())
                                .mapToInt(action -> action.verb().takesRows() && action.key() == Action.ALL ? rows : 1)
                                .sum();
    }

    /** Whether one session cancels another, which no spec can. */
    public boolean mayCancel() {
        return language == Language.ACTIONS && blocks().anyMatch(block -> block.contains("cancel"));
    }

    private Stream<String> blocks() {
        return spec.sessions().stream()
                .flatMap(session -> Stream.concat(
                        session.setup().stream(), session.steps().stream().map(Spec.Step::sql)));
    }

    private Stream<Scenario> withoutSteps(int index, int run) {
        Spec.Session session = spec.sessions().get(index);
        int steps = session.steps().size();
        return IntStream.range(0, steps > run ? steps / run : 0)
                .mapToObj(nth -> replacing(index, withSteps(session, without(session.steps(), nth * run, run))));
    }

    /** A generated block holds several actions, of which one may go. A session's setup may also go whole. */
    private Stream<Scenario> withShorterBlocks() {
        List<Scenario> shorter = new ArrayList<>();
        for (int i = 0; i < sessions() && language == Language.ACTIONS && steps() <= ExploreRuntime.MAX_PROCS; i++) {
            Spec.Session session = spec.sessions().get(i);
            if (session.setup().isPresent()) {
                shorter.add(replacing(i, withSetup(session, Optional.empty())));
                for (String setup : withoutOneAction(session.setup().get())) {
                    shorter.add(replacing(i, withSetup(session, Optional.of(setup))));
                }
            }
            for (int nth = 0; nth < session.steps().size(); nth++) {
                Spec.Step step = session.steps().get(nth);
                for (String block : withoutOneAction(step.sql())) {
                    List<Spec.Step> steps = new ArrayList<>(session.steps());
                    steps.set(nth, new Spec.Step(step.name(), i, block));
                    shorter.add(replacing(i, withSteps(session, steps)));
                }
            }
        }
        return shorter.stream();
    }

    private static List<String> withoutOneAction(String block) {
        List<String> actions = List.of(block.split("\\s*,\\s*", -1));
        return IntStream.range(0, actions.size() > 1 ? actions.size() : 0)
                .mapToObj(i -> String.join(", ", without(actions, i, 1)))
                .toList();
    }

    /** Other teardowns only clean up, but without one that commits the session's work would never take effect. */
    private Scenario withCommitsOfTeardowns() {
        Scenario whole = this;
        for (int i = 0; i < sessions(); i++) {
            Spec.Session session = spec.sessions().get(i);
            Optional<String> commit = session.teardown().filter(COMMITS.asPredicate());
            if (commit.isPresent()) {
                List<Spec.Step> steps = new ArrayList<>(session.steps());
                steps.add(new Spec.Step(session.name() + "_teardown", i, commit.get()));
                whole = whole.replacing(i, new Spec.Session(session.name(), session.setup(), steps, Optional.empty()));
            }
        }
        return whole;
    }

    private Scenario replacing(int index, Spec.Session session) {
        List<Spec.Session> changed = new ArrayList<>(spec.sessions());
        changed.set(index, session);
        return with(name, changed);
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
        return new Scenario(
                newName, language, new Spec(spec.setup(), spec.teardown(), numbered, List.of()), premises, dialogues);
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

    private static Spec.Session withSetup(Spec.Session session, Optional<String> setup) {
        return new Spec.Session(session.name(), setup, session.steps(), session.teardown());
    }

    private static Spec.Session withSteps(Spec.Session session, List<Spec.Step> steps) {
        return new Spec.Session(session.name(), session.setup(), steps, session.teardown());
    }

    private static <T> List<T> without(List<T> list, int index, int count) {
        List<T> rest = new ArrayList<>(list);
        rest.subList(index, index + count).clear();
        return rest;
    }
}
