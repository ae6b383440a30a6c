package io.tuplock.internal.verify;

import io.tuplock.internal.explore.Schedule;
import io.tuplock.internal.explore.Strategy;
import io.tuplock.internal.judge.Fault;
import io.tuplock.internal.scenario.Execution;
import io.tuplock.internal.scenario.Execution.Observer;
import io.tuplock.internal.scenario.Scenario;
import io.tuplock.variant.Variant;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Makes the runs of one job, on one thread, and lets another see how far it has come. */
final class JobRunner {
    private final AtomicLong runs = new AtomicLong();
    private volatile double shareDone;
    private long steps;

    /** Runs schedules while the visitor says so. Returns whether the search came to its end within the limit. */
    boolean sweep(
            Scenario scenario, Supplier<Variant> variant, Strategy strategy, int limit, Predicate<Execution> visitor) {
        for (int made = 0; made < limit; made++) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException();
            }
            Execution run = Execution.run(scenario, variant.get(), strategy, Observer.NONE);
            runs.incrementAndGet();
            steps += run.runtime().steps();
            if (!visitor.test(run)) {
                return false;
            }
            if (!strategy.advance(run.runtime())) {
                return true;
            }
        }
        return false;
    }

    static Execution replay(Scenario scenario, Supplier<Variant> variant, Schedule schedule, Observer observer) {
        return Execution.run(scenario, variant.get(), schedule.replay(), observer);
    }

    /** The run's own fault, or else that a second run of its schedule differs. */
    static Optional<Fault> faultOrDifference(Scenario scenario, Supplier<Variant> variant, Execution run) {
        if (run.fault().isPresent() || run.outcome().isEmpty()) {
            return run.fault();
        }
        Schedule schedule = run.schedule();
        Execution again = replay(scenario, variant, schedule, Observer.NONE);
        boolean same = again.outcome().equals(run.outcome())
                && again.schedule().equals(schedule)
                && again.counters().equals(run.counters());
        return same
                ? Optional.empty()
                : Optional.of(new Fault(
                        Fault.Kind.UNREPEATABLE,
                        "a second run of the same schedule differs; does the variant use static state, a clock or a"
                                + " random number?"));
    }

    long runs() {
        return runs.get();
    }

    /** The work done so far, which unlike time is the same on every machine. */
    long steps() {
        return steps;
    }

    double shareDone() {
        return shareDone;
    }

    void noteShareDone(double share) {
        shareDone = share;
    }
}
