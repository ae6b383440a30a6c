package io.tuplock.internal.scenario;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.DurabilityCheck;
import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.coroutine.Abandoned;
import io.tuplock.internal.explore.DivergedException;
import io.tuplock.internal.explore.ExploreProc;
import io.tuplock.internal.explore.ExploreRuntime;
import io.tuplock.internal.explore.Schedule;
import io.tuplock.internal.explore.Scheduler;
import io.tuplock.internal.explore.Transition;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.judge.Fault;
import io.tuplock.internal.judge.Judge;
import io.tuplock.internal.runtime.SharedState;
import io.tuplock.internal.sql.SqlDatabase;
import io.tuplock.model.Counters;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import io.tuplock.variant.Commit;
import io.tuplock.variant.Variant;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One run of one scenario, on an engine of its own. */
public final class Execution {
    /** Follows a run as it happens. */
    public interface Observer {
        Observer NONE = new Observer() {};

        /** The database is set up, and the sessions have connected. */
        default void ready(Execution execution, List<Backend> sessions) {}

        /** A session sends its nth step, with -1 its setup block, or past its last a ROLLBACK. */
        default void sending(int session, int step) {}

        default void answered(int session, String result) {}

        /** The run has stopped, and the engine is as it was left. */
        default void stopped() {}

        /** Whether the run goes on after its first fault, to show what comes of it. */
        default boolean outlastsFault() {
            return false;
        }
    }

    private static final List<String> INTERNAL_ERRORS =
            List.of(SqlState.INTERNAL_ERROR, SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE);

    private final Scenario scenario;
    private final ExploreRuntime runtime;
    private final Engine engine;
    private final Judge judge;
    private final Observer observer;
    private final ScenarioSessions sessions;
    private final Set<StepError> errors = new LinkedHashSet<>();
    private final Map<String, Integer> planChoices = new TreeMap<>();
    private Optional<SqlDatabase> sql = Optional.empty();
    private @Nullable Fault answer;
    private @Nullable Fault fault;
    private @Nullable String outcome;

    private Execution(Scenario scenario, Variant variant, Scheduler scheduler, Observer observer) {
        this.scenario = scenario;
        this.observer = observer;
        runtime = new ExploreRuntime(
                scheduler, scenario.maxSteps(), scenario.premises().seed());
        engine = new Engine(runtime, variant);
        engine.storage().imitate(scenario.premises().bugs());
        judge = new Judge(engine, runtime, found -> fail(found.kind(), found.evidence()));
        sessions = new ScenarioSessions(this, scenario, observer);
        if (scheduler.needsFootprints() && scenario.mayCancel()) {
            // A backend looks for a cancel all the time, and says so only before it sleeps.
            runtime.listen(next -> runtime.reads(
                    next,
                    SharedState.Kind.CANCEL,
                    sessions.backends().get(next.proc()).pid()));
        }
        if (scheduler.needsFootprints() && engine.policies().commit() != Commit.POSTGRES) {
            // Any look at a version may find its commit early or not, according to whether that has been flushed.
            runtime.listen(next -> runtime.reads(next, SharedState.Kind.WAL_FLUSHED, 0));
        }
        runtime.watchPages(page -> new PageDigest(engine, page));
        runtime.listen(this::checkTimer);
    }

    public static Execution run(Scenario scenario, Variant variant, Scheduler scheduler, Observer observer) {
        Execution execution = runAndKeep(scenario, variant, scheduler, observer);
        execution.free();
        return execution;
    }

    /** As {@link #run}, but the database stays until the caller calls {@link #free}. */
    public static Execution runAndKeep(Scenario scenario, Variant variant, Scheduler scheduler, Observer observer) {
        Execution execution = new Execution(scenario, variant, scheduler, observer);
        try {
            execution.guarded("the engine", execution::play);
        } catch (Throwable e) {
            execution.free();
            throw e;
        }
        return execution;
    }

    public void free() {
        try (engine) {
            runtime.close();
        }
    }

    /** The database of a scenario in SQL. */
    public Optional<SqlDatabase> sql() {
        return sql;
    }

    public Optional<Fault> fault() {
        return Optional.ofNullable(fault);
    }

    /** All that the clients saw, and the tables at the end; nothing if the run did not get that far. */
    public Optional<String> outcome() {
        return Optional.ofNullable(outcome);
    }

    /** The errors that a scenario in SQL got, in order. */
    public List<StepError> errors() {
        return List.copyOf(errors);
    }

    /** The scenario, without a seed that made no difference. */
    public Scenario scenario() {
        return runtime.drewAtRandom()
                ? scenario
                : scenario.with(scenario.premises().withSeed(Premises.NONE.seed()));
    }

    public Schedule schedule() {
        return Schedule.of(runtime.trace());
    }

    /** Each session's, in order. */
    public List<Counters> counters() {
        return sessions.backends().stream().map(Backend::counters).toList();
    }

    public ExploreRuntime runtime() {
        return runtime;
    }

    /** Its pages are gone once the run has returned. */
    public Engine engine() {
        return engine;
    }

    public Judge judge() {
        return judge;
    }

    /** The scenario with what each dialogue sent in its place. The same schedule makes the same run of it. */
    public Scenario asSent() {
        if (scenario.dialogues().isEmpty()) {
            return scenario;
        }
        Premises premises = scenario.premises();
        return new Scenario(scenario.name(), scenario.language(), sessions.asSent())
                .with(premises.with(new Question(premises.question().sqlStates(), checks())));
    }

    /** The user's checks. Where there are dialogues, {@code :transactions} is the number that ran without an error. */
    List<String> checks() {
        return scenario.premises().question().checks().stream()
                .map(sql -> scenario.dialogues().isEmpty()
                        ? sql
                        : sql.replaceAll("(?<!:):transactions\\b", Integer.toString(sessions.transactions())))
                .toList();
    }

    /** For each choice of plan that the run met, how many plans there were. */
    public Map<String, Integer> planChoices() {
        return Collections.unmodifiableMap(planChoices);
    }

    /** A choice is named by the session's number, a dot, and which of its choices this is */
    int choosePlan(String choice, int plans) {
        planChoices.merge(choice, plans, Math::max);
        return Math.min(scenario.premises().plans().getOrDefault(choice, 0), plans - 1);
    }

    void got(StepError error) {
        errors.add(error);
    }

    /** Keeps the first fault, and stops the run there. */
    void fail(Fault.Kind kind, String evidence) {
        if (fault == null) {
            fault = new Fault(kind, evidence);
        }
        if (!observer.outlastsFault() || kind == Fault.Kind.CRASH || kind == Fault.Kind.NOT_DURABLE) {
            runtime.halt();
        }
    }

    /** What a client sees of an error. One that no client should ever see is thrown on. */
    String describeExpected(String session, TuplockException error) {
        if (INTERNAL_ERRORS.contains(error.sqlState())) {
            throw error;
        }
        if (answer == null && scenario.premises().question().sqlStates().contains(error.sqlState())) {
            answer = new Fault(
                    Fault.Kind.ERROR_FOUND, session + " got " + error.sqlState() + " (" + error.getMessage() + ")");
        }
        return "ERROR: " + error.getMessage();
    }

    private void play() {
        World world = scenario.language() == Scenario.Language.ACTIONS
                ? new ActionWorld(this, scenario.spec())
                : new SqlWorld(this, scenario);
        sql = world.sql();
        sessions.start(world);
        runtime.join();
        observer.stopped();
        switch (runtime.ending()) {
            case DONE -> finish(world);
            case STALLED -> fail(Fault.Kind.STALL, describeStall());
            case TOO_LONG -> fail(Fault.Kind.ENDLESS, "the run is still going after " + runtime.steps() + " steps");
            case PRUNED, HALTED -> {}
        }
    }

    /** The deadlock timer would rescue a sleeper that nobody woke, a second late, and so hide the fault. */
    private void checkTimer(Transition next) {
        Backend sleeper = sessions.backends().get(next.proc());
        if (next.isTimeout()
                && !((ExploreProc) sleeper.proc()).isPausing()
                && !sleeper.locker().isWaiting()) {
            fail(Fault.Kind.STALL, sleeper.proc().name() + " was granted its lock, but not woken");
        }
    }

    private void finish(World world) {
        engine.faults().forEach(found -> fail(Fault.Kind.HEAP, found));
        engine.lockManager()
                .peekSharedLocks()
                .forEach(lock ->
                        fail(Fault.Kind.LEAK, engine.nameOf(lock.pid()) + " never released " + lock.describe()));
        if (fault == null || observer.outlastsFault()) {
            outcome = sessions.seen() + "in the end: " + world.finish();
        }
        if (answer != null && (fault == null || fault.kind().isAnswer())) {
            fault = answer;
        }
    }

    private String describeStall() {
        String waits = engine.describeWaits().replace("\n", "; ");
        List<String> stuck = runtime.procs().stream()
                .filter(proc -> !proc.isDone())
                .map(ExploreProc::name)
                .toList();
        return "nothing will ever wake " + String.join(" or ", stuck) + (waits.isEmpty() ? "" : ": " + waits);
    }

    /** Runs the body, and makes a fault of what it throws. */
    void guarded(String who, Runnable body) {
        try {
            body.run();
        } catch (Abandoned | BadInputException | OutOfMemoryError e) {
            throw e;
        } catch (DivergedException e) {
            fail(Fault.Kind.UNREPEATABLE, String.valueOf(e.getMessage()));
        } catch (DurabilityCheck.Violation e) {
            fail(Fault.Kind.NOT_DURABLE, String.valueOf(e.getMessage()));
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
            // A frame of the user's own says more than one of the engine's.
            String place = Arrays.stream(e.getStackTrace())
                    .filter(frame -> !frame.getClassName().matches("(io\\.tuplock|java|jdk|org|picocli)\\..*"))
                    .findFirst()
                    .map(frame -> ", at " + frame.getFileName() + ":" + frame.getLineNumber())
                    .orElse("");
            fail(
                    Fault.Kind.CRASH,
                    who + " got " + (e instanceof TuplockException ? "ERROR: " + e.getMessage() : e) + place);
        }
    }
}
