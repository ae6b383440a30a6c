package io.tuplock.internal.verify;

import io.tuplock.internal.scenario.Execution;
import io.tuplock.internal.scenario.Fault;
import io.tuplock.internal.scenario.Scenario;
import io.tuplock.internal.spec.Spec;
import io.tuplock.internal.threads.Daemons;
import io.tuplock.variant.Variant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Verifies one variant. */
public final class Verifier implements AutoCloseable {
    /** The search bounds a run's steps, but a loop that takes no step never gives it the chance. */
    private static final int PATIENCE_SECONDS = 20;

    /** A run that neither ends nor takes a step. Its thread cannot be stopped, so the process should exit. */
    public static final class HangException extends RuntimeException {
        private static final long serialVersionUID = 1;

        HangException(String scenario) {
            super("one run of " + scenario + " has taken " + PATIENCE_SECONDS
                    + " s; does the variant loop, or block outside its VariantRuntime?");
        }
    }

    /**
     * One schedule, run again.
     *
     * @param exact false if the run could not follow the schedule, as after a change to the variant
     */
    public record Replay(String story, Optional<Fault> fault, boolean exact) {}

    private record Job<T>(String scenario, Searcher searcher, Future<T> result) {}

    private final Supplier<Variant> variant;
    private final Depth depth;
    private final ExecutorService pool;

    public Verifier(Supplier<Variant> variant, Depth depth) {
        this.variant = variant;
        this.depth = depth;
        pool = Executors.newFixedThreadPool(
                Runtime.getRuntime().availableProcessors(), task -> Daemons.thread("tuplock-search", task));
    }

    /** Searches the scenarios and reports each, in order, up to the first that has a fault. That comes back as found. */
    public Optional<Finding> verify(List<Scenario> scenarios, Consumer<Report> listener) {
        List<Job<Report>> jobs = new ArrayList<>();
        scenarios.forEach(scenario -> jobs.add(submit(scenario, searcher -> searcher.verify(scenario))));
        try {
            for (Job<Report> job : jobs) {
                Report report = await(job);
                listener.accept(report);
                if (report.finding().isPresent()) {
                    return report.finding();
                }
            }
            return Optional.empty();
        } finally {
            jobs.forEach(job -> job.result.cancel(true));
        }
    }

    public Finding shrink(Finding found) {
        return await(submit(
                found.scenario(),
                searcher -> new Shrinker(searcher, found.fault().kind()).shrink(found)));
    }

    /** A spec with one permutation that has the same kind of fault, unless that takes a switch inside a statement. */
    public Optional<Spec> export(Finding found) {
        Scenario scenario = found.scenario();
        return await(submit(
                scenario, searcher -> new Shrinker(searcher, found.fault().kind()).export(scenario)));
    }

    public Replay replay(Finding saved) {
        Scenario scenario = saved.scenario();
        return await(submit(scenario, searcher -> {
            Narrator narrator = new Narrator(scenario);
            Execution run = searcher.replay(scenario, saved.schedule(), narrator);
            Optional<Fault> fault = searcher.faultOf(scenario, run);
            if (fault.isEmpty() && saved.fault().kind() == Fault.Kind.NOT_UNDER_MASTER) {
                fault = searcher.outcomesOfMaster(scenario).flatMap(known -> Shrinker.outside(known, run));
            }
            return new Replay(narrator.text(), fault, run.schedule().equals(saved.schedule()));
        }));
    }

    @Override
    public void close() {
        pool.shutdownNow();
    }

    private <T> Job<T> submit(Scenario scenario, Function<Searcher, T> work) {
        Searcher searcher = new Searcher(variant, depth);
        return new Job<>(scenario.name(), searcher, pool.submit(() -> work.apply(searcher)));
    }

    /** Counts polls, not the clock, so that a machine that was suspended is not taken for a hang. */
    private static <T> T await(Job<T> job) {
        long runs = -1;
        for (int quiet = 0; quiet < PATIENCE_SECONDS; ) {
            try {
                return job.result.get(1, TimeUnit.SECONDS);
            } catch (TimeoutException e) {
                long now = job.searcher.runs.get();
                quiet = now == runs ? quiet + 1 : 0;
                runs = now;
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IllegalStateException("interrupted", e);
            } catch (ExecutionException e) {
                if (e.getCause() instanceof Error error) {
                    throw error;
                }
                throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
            }
        }
        throw new HangException(job.scenario);
    }
}
