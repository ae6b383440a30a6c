package io.tuplock.internal.verify;

import io.tuplock.internal.explore.Grain;
import io.tuplock.internal.explore.TreeSearch;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.scenario.BuiltInScenarios;
import io.tuplock.internal.scenario.Premises;
import io.tuplock.internal.scenario.Question;
import io.tuplock.internal.scenario.Scenario;
import io.tuplock.internal.spec.SpecParser;
import io.tuplock.internal.table.PostgresBug;
import io.tuplock.internal.tester.SpecFiles;
import io.tuplock.variant.Variant;
import io.tuplock.variant.Variants;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * What to search, and how far. Users reach it through {@code io.tuplock.lab.Search}. Without
 * scenarios it takes the built-in ones, and generated programs. Each method changes this builder, and throws {@link
 * BadInputException} for a value that it cannot take.
 */
public final class SearchRequest {
    public static final int DEFAULT_PROGRAMS = 1_650;

    private static final int MAX_PREEMPTIONS = 100;
    private static final int MAX_COUNT = 1_000_000_000;

    private final Supplier<Variant> variant;
    private final boolean measuresCoverage;
    private final List<Scenario> scenarios = new ArrayList<>();
    private OptionalInt preemptions = Depth.DEFAULT.preemptions();
    private int maxSchedules = Depth.DEFAULT.maxSchedules();
    private int randomSchedules = Depth.DEFAULT.randomSchedules();
    private Grain grain = Depth.DEFAULT.grain();
    private OptionalInt programs = OptionalInt.empty();
    private boolean programsNamed;
    private Premises premises = Premises.NONE;
    private boolean shrinks = true;
    private Consumer<Report> reports = report -> {};
    private Consumer<SearchProgress> progress = state -> {};

    private SearchRequest(Supplier<Variant> variant, boolean measuresCoverage) {
        this.variant = variant;
        this.measuresCoverage = measuresCoverage;
    }

    /** Each run gets a variant of its own from {@code variant}. */
    public static SearchRequest of(Supplier<? extends Variant> variant) {
        return new SearchRequest(variant::get, false);
    }

    /** A name or a file, as {@link Variants#factory} takes it. The result lists a user's branches that never ran. */
    public static SearchRequest of(String variant) {
        return new SearchRequest(Variants.factory(variant), true);
    }

    /** Adds a built-in scenario, or with {@code generated} the generated programs. */
    public SearchRequest scenario(String name) {
        if (name.strip().equalsIgnoreCase(ProgramSearch.NAME)) {
            programsNamed = true;
            return this;
        }
        return scenarios(List.of(BuiltInScenarios.named(name)));
    }

    public SearchRequest scenarios(Collection<Scenario> more) {
        scenarios.addAll(more);
        return this;
    }

    /** Adds a spec, or a folder of them. */
    public SearchRequest spec(Path path) {
        return spec(path, Scenario.Language.SQL);
    }

    public SearchRequest spec(Path path, Scenario.Language language) {
        SpecFiles.find(path)
                .forEach(file -> scenarios(Scenario.of(SpecFiles.name(file), language, SpecParser.read(file))));
        return this;
    }

    /** The bound for three sessions and more. */
    public SearchRequest preemptions(int bound) {
        preemptions = OptionalInt.of(inRange("--preemptions", bound, 0, MAX_PREEMPTIONS));
        return this;
    }

    public SearchRequest allPreemptions() {
        preemptions = OptionalInt.of(TreeSearch.UNBOUNDED);
        return this;
    }

    /** Makes exhaustive searches switch sessions under latches too, which takes many times as long. */
    public SearchRequest underLatches() {
        grain = Grain.FINE;
        return this;
    }

    /** Where one exhaustive search gives way to a weaker one. */
    public SearchRequest maxSchedules(int count) {
        maxSchedules = inRange("--max-schedules", count, 1, MAX_COUNT);
        return this;
    }

    public SearchRequest randomSchedules(int count) {
        randomSchedules = inRange("--random-schedules", count, 1, MAX_COUNT);
        return this;
    }

    /** How many programs to generate. */
    public SearchRequest programs(int count) {
        programs = OptionalInt.of(inRange("--programs", count, 0, MAX_COUNT));
        return this;
    }

    public SearchRequest seed(long seed) {
        premises = premises.withSeed(seed);
        return this;
    }

    /** Asks whether any session can get this error: {@code deadlock}, or an SQLSTATE. */
    public SearchRequest find(String error) {
        premises = premises.with(premises.question().finding(error));
        return this;
    }

    /** Asks whether this query can be false when all sessions have ended. */
    public SearchRequest check(String sql) {
        premises = premises.with(premises.question().checking(sql));
        return this;
    }

    /** Gives the engine some of PostgreSQL's bugs. */
    public SearchRequest bugs(Set<PostgresBug> bugs) {
        premises = premises.withBugs(Set.copyOf(bugs));
        return this;
    }

    /** Takes a fault as it is found, for a caller that only wants to know whether there is one. */
    public SearchRequest withoutShrinking() {
        shrinks = false;
        return this;
    }

    /** Hears of each scenario as it ends, in order. */
    public SearchRequest onReport(Consumer<Report> listener) {
        reports = listener;
        return this;
    }

    /** Hears about once a second how far the search has come. */
    public SearchRequest onProgress(Consumer<SearchProgress> listener) {
        progress = listener;
        return this;
    }

    /** What {@link #run} will search, besides generated programs. */
    public List<Scenario> scenarios() {
        return (isDefault() ? BuiltInScenarios.all() : scenarios)
                .stream().map(scenario -> scenario.with(premises)).toList();
    }

    public Depth depth() {
        return new Depth(preemptions, maxSchedules, randomSchedules, premises.seed(), grain);
    }

    /**
     * Searches, up to the first fault. The same settings give the same result on any machine.
     *
     * @throws HangException if one run does not end
     */
    public SearchResult run() {
        int count = programs.orElse(isDefault() || programsNamed ? DEFAULT_PROGRAMS : 0);
        List<Scenario> chosen = scenarios();
        if (!premises.question().equals(Question.NONE)
                && (count > 0 || chosen.stream().anyMatch(each -> each.language() == Scenario.Language.ACTIONS))) {
            throw new BadInputException(
                    "--find and --check are questions about SQL of your own: give a spec, or -f SCRIPT");
        } else if (chosen.isEmpty() && count == 0) {
            throw new BadInputException("there is nothing to search: --programs is 0, and no other scenario is named");
        }
        try (Jobs jobs = new Jobs(progress);
                Coverage coverage = measuresCoverage ? Coverage.of(variant) : Coverage.unmeasured(variant)) {
            return new Verifier(jobs, variant, coverage, depth(), premises, shrinks).verify(chosen, count, reports);
        }
    }

    private boolean isDefault() {
        return scenarios.isEmpty() && !programsNamed;
    }

    private static int inRange(String setting, int value, int least, int most) {
        if (value < least || value > most) {
            throw new BadInputException(
                    String.format(Locale.ROOT, "%s must be from %,d to %,d, not %d", setting, least, most, value));
        }
        return value;
    }
}
