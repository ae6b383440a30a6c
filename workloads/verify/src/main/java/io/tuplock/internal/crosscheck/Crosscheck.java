package io.tuplock.internal.crosscheck;

import static io.tuplock.internal.tester.IsolationTester.DEFAULT_PATIENCE;

import io.tuplock.internal.logical.LogicalRuntime;
import io.tuplock.internal.spec.Spec;
import io.tuplock.internal.tester.IsolationTester;
import io.tuplock.internal.tester.TuplockServer;
import io.tuplock.variant.Variants;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Compares tuplock with the user's PostgreSQL, one generated schedule at a time, in a scratch database. */
public final class Crosscheck implements AutoCloseable {
    /** How many shuffled runs look for PostgreSQL's side of a race. */
    private static final int SHUFFLES = 2_000;
    /** How often PostgreSQL is asked again, to learn whether its own outcome varies. */
    private static final int RERUNS = 100;

    private final TuplockServer.Options tuplock;
    private final boolean headers;
    private final Oracle database;
    private final PostgresServer postgres;
    private final long[] verdicts = new long[Verdict.values().length];
    private long steps;
    private long waits;
    private long deadlocks;
    private long named;

    public enum Verdict {
        SAME,
        /** The schedule has several legal outcomes, and PostgreSQL's is one of tuplock's. */
        RACE,
        /** PostgreSQL gave an outcome that tuplock did not reach, and then, run again, one that it did. */
        UNMATCHED_RACE,
        /** They differ, and {@code spec} would have named a statement as depending on the plan. */
        PLAN,
        DIFFERENT
    }

    /** The {@code planNotes} have a sentence for each step that depends on the plan. */
    public record Outcome(Spec spec, String postgres, String tuplock, Verdict verdict, List<String> planNotes) {}

    public Crosscheck(PostgresAddress address, TuplockServer.Options tuplock, boolean headers) {
        this.tuplock = tuplock;
        this.headers = headers;
        this.database = new Oracle(address);
        try {
            this.postgres = new PostgresServer(database);
        } catch (RuntimeException e) {
            database.close();
            throw e;
        }
    }

    public String postgresVersion() {
        return database.version();
    }

    public Outcome run(long seed) {
        Spec spec = schedule(seed, headers);
        Outcome outcome = judge(spec, () -> onPostgres(spec), tuplock, SHUFFLES);
        String theirs = outcome.postgres();
        verdicts[outcome.verdict().ordinal()]++;
        named += outcome.planNotes().isEmpty() ? 0 : 1;
        steps += spec.permutations().get(0).entries().size();
        waits += theirs.lines().filter(line -> line.endsWith("<waiting ...>")).count();
        deadlocks += theirs.lines()
                .filter(line -> line.endsWith("deadlock detected"))
                .count();
        return outcome;
    }

    private String onPostgres(Spec spec) {
        String output = IsolationTester.output(spec, postgres, DEFAULT_PATIENCE);
        postgres.reset();
        return output;
    }

    /** The verdicts so far, and how much went on in the schedules. */
    public String summary() {
        return String.format(
                Locale.ROOT,
                """
                %,d schedules on PostgreSQL %s: %,d steps, %,d waits, %,d deadlocks
                %,9d the same
                %,9d races, in which PostgreSQL's outcome is another that tuplock can give
                %,9d races, in which it gave one that tuplock did not, but not every time
                %,9d with another outcome, of the %,d in which tuplock names a statement as depending on the plan
                %,9d different
                """,
                LongStream.of(verdicts).sum(),
                database.version(),
                steps,
                waits,
                deadlocks,
                verdicts[Verdict.SAME.ordinal()],
                verdicts[Verdict.RACE.ordinal()],
                verdicts[Verdict.UNMATCHED_RACE.ordinal()],
                verdicts[Verdict.PLAN.ordinal()],
                named,
                verdicts[Verdict.DIFFERENT.ordinal()]);
    }

    /** Always played under master, so that a seed means the same schedule for every variant. */
    static Spec schedule(long seed, boolean headers) {
        TuplockServer.Options master = new TuplockServer.Options(() -> Variants.create("master"), false);
        try (TuplockServer server = new TuplockServer(LogicalRuntime.inOrder(), master)) {
            return ScheduleGenerator.generate(seed, headers, server);
        }
    }

    /** @param postgres runs the schedule there, as often as it is asked */
    static Outcome judge(Spec spec, Supplier<String> postgres, TuplockServer.Options tuplock, int shuffles) {
        String theirs = postgres.get();
        String ours;
        List<String> named;
        try (TuplockServer server = new TuplockServer(LogicalRuntime.inOrder(), tuplock)) {
            ours = IsolationTester.output(spec, server, DEFAULT_PATIENCE);
            named = spec.sessions().stream()
                    .flatMap(session -> session.steps().stream())
                    .flatMap(step -> server.sessions().get(step.session()).planNote(step).stream())
                    .toList();
        }
        if (ours.equals(theirs)) {
            return new Outcome(spec, theirs, ours, Verdict.SAME, named);
        }
        Set<String> reachable = new HashSet<>(Set.of(ours));
        for (int seed = 0; seed < shuffles && !reachable.contains(theirs); seed++) {
            reachable.add(output(spec, LogicalRuntime.shuffled(seed), tuplock));
        }
        if (reachable.contains(theirs)) {
            return new Outcome(spec, theirs, ours, Verdict.RACE, named);
        }
        boolean varies = Stream.generate(postgres).limit(RERUNS).anyMatch(reachable::contains);
        return new Outcome(
                spec,
                theirs,
                ours,
                varies ? Verdict.UNMATCHED_RACE : named.isEmpty() ? Verdict.DIFFERENT : Verdict.PLAN,
                named);
    }

    private static String output(Spec spec, LogicalRuntime runtime, TuplockServer.Options tuplock) {
        return TuplockServer.output(spec, runtime, tuplock, DEFAULT_PATIENCE);
    }

    @Override
    public void close() {
        try (database) {
            postgres.close();
        }
    }
}
