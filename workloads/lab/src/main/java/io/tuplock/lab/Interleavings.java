package io.tuplock.lab;

import io.tuplock.internal.explore.DivergedException;
import io.tuplock.internal.explore.Grain;
import io.tuplock.internal.explore.Strategy;
import io.tuplock.internal.explore.TreeSearch;
import io.tuplock.internal.scenario.Execution;
import io.tuplock.internal.verify.Depth;
import io.tuplock.internal.verify.Narrator;
import io.tuplock.variant.Variant;
import io.tuplock.variant.Variants;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Runs a test once for each order in which its sessions can interleave, inside their statements too. Orders that differ
 * only in steps that commute count as one. Immutable: each method but {@link #forEach} returns a new one.
 *
 * <p>{@code io.tuplock.lab.junit.EverySchedule} does this for a JUnit test. {@link Interleaving} has an example.
 */
public final class Interleavings {
    private static final int SCHEDULES_TO_SIMPLIFY = 300;

    private final Supplier<? extends Variant> variant;
    private final int preemptions;
    private final int maxSchedules;

    /** How far one search came. */
    private record Progress(long passed, boolean complete, Optional<Interleaving> failed) {}

    private Interleavings(Supplier<? extends Variant> variant, int preemptions, int maxSchedules) {
        this.variant = variant;
        this.preemptions = preemptions;
        this.maxSchedules = maxSchedules;
    }

    /** Under a variant in any form that {@link Variants#factory} takes. */
    public static Interleavings of(String variant) {
        return of(Variants.factory(variant));
    }

    /** Under a variant of one's own. The factory must give a fresh instance each time. */
    public static Interleavings of(Supplier<? extends Variant> variant) {
        return new Interleavings(variant, TreeSearch.UNBOUNDED, Depth.DEFAULT.maxSchedules());
    }

    /** Leaves out schedules that switch more often than this away from a session that could have gone on. */
    public Interleavings preemptions(int bound) {
        if (bound < 0) {
            throw new IllegalArgumentException("preemptions must not be negative, but is " + bound);
        }
        return new Interleavings(variant, bound, maxSchedules);
    }

    /** How many schedules there may be, which is otherwise 20,000. With more, {@link #forEach} fails. */
    public Interleavings maxSchedules(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("maxSchedules must be at least 1, but is " + count);
        }
        return new Interleavings(variant, preemptions, count);
    }

    /**
     * Runs the test under each schedule, on a fresh database, and returns how many there were. Given the same answers, the
     * test must do the same each time.
     *
     * @throws AssertionError if the test throws, or the checks of {@link Search} find a fault of the variant, with the
     *     schedule in columns; or if there are too many schedules
     * @throws IllegalArgumentException if the setup fails, or the SQL is not supported
     */
    public long forEach(Consumer<Interleaving> test) {
        Progress all = search(test, upTo(preemptions), maxSchedules);
        if (all.failed.isPresent()) {
            throw explain(test, simplest(test).orElse(all.failed.get()));
        } else if (!all.complete) {
            throw new AssertionError(String.format(
                    Locale.ROOT,
                    "the search is not complete after %,d schedules, of which none failed: set preemptions to 2 or"
                            + " fewer, or raise maxSchedules",
                    maxSchedules));
        }
        return all.passed;
    }

    private Progress search(Consumer<Interleaving> test, Strategy strategy, int limit) {
        long passed = 0;
        for (int made = 0; made < limit; made++) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException("interrupted");
            }
            Interleaving run = Interleaving.play(test, variant.get(), strategy, Execution.Observer.NONE);
            if (run.failure().isPresent()) {
                return new Progress(passed, false, Optional.of(run));
            }
            passed += run.execution().outcome().isPresent() ? 1 : 0;
            if (!advance(strategy, run.execution())) {
                return new Progress(passed, true, Optional.empty());
            }
        }
        return new Progress(passed, false, Optional.empty());
    }

    private static boolean advance(Strategy strategy, Execution finished) {
        try {
            return strategy.advance(finished.runtime());
        } catch (DivergedException e) {
            throw new AssertionError("the test or the variant did not do the same twice under one schedule", e);
        }
    }

    /** A failure is easier to read, and to repeat on a server, if it takes only whole statements or few preemptions. */
    private Optional<Interleaving> simplest(Consumer<Interleaving> test) {
        return Stream.of(upTo(0), TreeSearch.wholeStatements(), upTo(1), upTo(2))
                .flatMap(strategy -> search(test, strategy, SCHEDULES_TO_SIMPLIFY).failed.stream())
                .findFirst();
    }

    private Strategy upTo(int bound) {
        return TreeSearch.reduced(Math.min(bound, preemptions), Grain.COARSE);
    }

    private AssertionError explain(Consumer<Interleaving> test, Interleaving failed) {
        Execution run = failed.execution();
        Narrator narrator = new Narrator(run.asSent());
        Interleaving again =
                Interleaving.play(test, variant.get(), run.schedule().replay(), narrator);
        Throwable cause = failed.failure().orElseThrow();
        return new AssertionError(
                (cause instanceof AssertionError && cause.getMessage() != null ? cause.getMessage() : cause)
                        + "\n\nThe schedule, under " + run.engine().variant().name() + ":\n\n" + narrator.text()
                        + (again.failure().isEmpty() ? "\nA second run of this schedule did not fail.\n" : ""),
                cause);
    }
}
