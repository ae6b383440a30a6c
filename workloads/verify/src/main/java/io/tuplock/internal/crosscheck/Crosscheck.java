package io.tuplock.internal.crosscheck;

import static io.tuplock.internal.tester.IsolationTester.DEFAULT_PATIENCE;

import io.tuplock.internal.logical.LogicalRuntime;
import io.tuplock.internal.spec.Spec;
import io.tuplock.internal.tester.IsolationTester;
import io.tuplock.internal.tester.TuplockServer;
import io.tuplock.variant.Variants;
import java.util.Locale;
import java.util.stream.LongStream;

/** Compares tuplock with the user's PostgreSQL, one generated schedule at a time, in a scratch database. */
public final class Crosscheck implements AutoCloseable {
    /** How many shuffled runs look for PostgreSQL's side of a race. */
    private static final int SHUFFLES = 2_000;

    private final TuplockServer.Options tuplock;
    private final boolean headers;
    private final ScratchDatabase database;
    private final PostgresServer postgres;
    private final long[] verdicts = new long[Verdict.values().length];
    private long steps;
    private long waits;
    private long deadlocks;

    public enum Verdict {
        SAME,
        /** The schedule has several legal outcomes, and PostgreSQL's is one of tuplock's. */
        RACE,
        DIFFERENT
    }

    public record Outcome(Spec spec, String postgres, String tuplock, Verdict verdict) {}

    public Crosscheck(PostgresAddress address, TuplockServer.Options tuplock, boolean headers) {
        this.tuplock = tuplock;
        this.headers = headers;
        this.database = new ScratchDatabase(address);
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
        String theirs = IsolationTester.output(spec, postgres, DEFAULT_PATIENCE);
        postgres.reset();
        Outcome outcome = judge(spec, theirs, tuplock, SHUFFLES);
        verdicts[outcome.verdict().ordinal()]++;
        steps += spec.permutations().get(0).entries().size();
        waits += theirs.lines().filter(line -> line.endsWith("<waiting ...>")).count();
        deadlocks += theirs.lines().filter(line -> line.endsWith("deadlock detected")).count();
        return outcome;
    }

    /** The verdicts so far, and how much went on in the schedules. */
    public String summary() {
        return String.format(
                Locale.ROOT,
                """
                %,d schedules on PostgreSQL %s: %,d steps, %,d waits, %,d deadlocks
                %,9d the same
                %,9d races, in which PostgreSQL's outcome is another that tuplock can give
                %,9d different
                """,
                LongStream.of(verdicts).sum(),
                database.version(),
                steps,
                waits,
                deadlocks,
                verdicts[Verdict.SAME.ordinal()],
                verdicts[Verdict.RACE.ordinal()],
                verdicts[Verdict.DIFFERENT.ordinal()]);
    }

    /** Always played under master, so that a seed means the same schedule for every variant. */
    static Spec schedule(long seed, boolean headers) {
        TuplockServer.Options master = new TuplockServer.Options(() -> Variants.create("master"), false);
        try (TuplockServer server = new TuplockServer(LogicalRuntime.inOrder(), master)) {
            return ScheduleGenerator.generate(seed, headers, server);
        }
    }

    static Outcome judge(Spec spec, String theirs, TuplockServer.Options tuplock, int shuffles) {
        String ours = output(spec, LogicalRuntime.inOrder(), tuplock);
        if (ours.equals(theirs)) {
            return new Outcome(spec, theirs, ours, Verdict.SAME);
        }
        boolean reachable = LongStream.range(0, shuffles)
                .anyMatch(seed -> output(spec, LogicalRuntime.shuffled(seed), tuplock).equals(theirs));
        return new Outcome(spec, theirs, ours, reachable ? Verdict.RACE : Verdict.DIFFERENT);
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
