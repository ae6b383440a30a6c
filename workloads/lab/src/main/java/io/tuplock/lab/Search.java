package io.tuplock.lab;

import io.tuplock.internal.scenario.Scenario;
import io.tuplock.internal.spec.SpecParser;
import io.tuplock.internal.verify.SearchRequest;
import io.tuplock.variant.Variant;
import io.tuplock.variant.Variants;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The search of {@code tuplock verify}: it runs small scenarios under every interleaving that could make a difference, and
 * stops at the first fault. Immutable: each method but {@link #run} returns a new one.
 *
 * <pre>{@code
 * Search.of(Patient::new).preemptions(2).run().assertPassed();
 * Search.of("master").spec(Path.of("transfer.spec")).find("deadlock").run().failure();
 * }</pre>
 *
 * <p>With no scenario, spec or script, it takes the built-in scenarios and generated programs. Each method is the option
 * of its name, and {@link #run} checks them all.
 */
public final class Search {
    private final Supplier<SearchRequest> start;
    private final List<Consumer<SearchDraft>> settings;

    private Search(Supplier<SearchRequest> start, List<Consumer<SearchDraft>> settings) {
        this.start = start;
        this.settings = settings;
    }

    /** Under a variant in any form that {@link Variants#factory} takes. */
    public static Search of(String variant) {
        return new Search(() -> SearchRequest.of(variant), List.of());
    }

    /** Under a variant of one's own. The factory must give a fresh instance each time, on any thread. */
    public static Search of(Supplier<? extends Variant> variant) {
        return new Search(() -> SearchRequest.of(variant), List.of());
    }

    /** Adds a built-in scenario, such as {@code update-update}, or with {@code generated} the generated programs. */
    public Search scenario(String name) {
        return with(draft -> draft.request.scenario(name));
    }

    /** Adds an isolationtester spec, or a folder of them. */
    public Search spec(Path path) {
        return with(draft -> draft.specs.add(language -> draft.request.spec(path, language)));
    }

    /** Adds a spec that is given as text. */
    public Search spec(String name, String text) {
        return with(draft -> draft.specs.add(
                language -> draft.request.scenarios(Scenario.of(name, language, SpecParser.parse(name, text)))));
    }

    /** Adds a pgbench script, as {@code FILE} or {@code FILE@WEIGHT}. Each client runs one of the scripts, once. */
    public Search script(String file) {
        return with(draft -> draft.scripts.add(file));
    }

    /** Adds a file of SQL that makes the scripts' tables. */
    public Search setup(Path file) {
        return with(draft -> draft.setups.add(file));
    }

    /** Sets a variable for the scripts, their setup and the checks. */
    public Search define(String name, String value) {
        return with(draft -> draft.variables.put(name, value));
    }

    /** How many clients run the scripts, which is otherwise 2. */
    public Search clients(int count) {
        return with(draft -> draft.clients = count);
    }

    /** Runs SERIALIZABLE as REPEATABLE READ, for SQL that only names that level. */
    public Search serializableAsRepeatableRead() {
        return with(draft -> draft.language = Scenario.Language.SQL_SERIALIZABLE_AS_REPEATABLE_READ);
    }

    /** Asks whether any session can get this error: {@code deadlock}, or an SQLSTATE. */
    public Search find(String error) {
        return with(draft -> draft.request.find(error));
    }

    /** Asks whether this query can be false when all sessions have ended. */
    public Search check(String sql) {
        return with(draft -> draft.checks.add(sql));
    }

    /** Gives the engine one of PostgreSQL's bugs, by its name in {@code tuplock study postgres-bugs}. */
    public Search bug(String name) {
        return with(draft -> draft.bugs.add(name));
    }

    /** For three sessions and more, how often a schedule may switch away from one that could have gone on. */
    public Search preemptions(int bound) {
        return with(draft -> draft.request.preemptions(bound));
    }

    /** Asks for a complete search, however many sessions there are. */
    public Search allPreemptions() {
        return with(draft -> draft.request.allPreemptions());
    }

    /** Makes exhaustive searches switch sessions under latches too, which takes many times as long. */
    public Search underLatches() {
        return with(draft -> draft.request.underLatches());
    }

    /** Where an exhaustive search gives way to a weaker one. */
    public Search maxSchedules(int count) {
        return with(draft -> draft.request.maxSchedules(count));
    }

    /** How many schedules a random search runs. */
    public Search randomSchedules(int count) {
        return with(draft -> draft.request.randomSchedules(count));
    }

    /** How many programs to generate. */
    public Search programs(int count) {
        return with(draft -> draft.request.programs(count));
    }

    /** For random searches, generated programs and the scripts' values. */
    public Search seed(long seed) {
        return with(draft -> draft.request.seed(seed));
    }

    /**
     * Searches on every core, up to the first fault. The same settings give the same outcome on any machine.
     *
     * @throws IllegalArgumentException if a setting, a file or its SQL will not do
     * @throws RuntimeException if one run does not end, as when the variant loops
     */
    public SearchOutcome run() {
        SearchRequest request = request();
        return new SearchOutcome(request.run(), request.scenarios());
    }

    SearchRequest request() {
        SearchDraft draft = new SearchDraft(start.get());
        settings.forEach(setting -> setting.accept(draft));
        return draft.finish();
    }

    private Search with(Consumer<SearchDraft> setting) {
        return new Search(
                start, Stream.concat(settings.stream(), Stream.of(setting)).toList());
    }
}
