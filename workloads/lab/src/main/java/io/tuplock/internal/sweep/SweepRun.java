package io.tuplock.internal.sweep;

import io.tuplock.internal.compare.Comparison;
import io.tuplock.internal.compare.Plan;
import io.tuplock.internal.compare.Progress;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.measure.Failures;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.workload.CheckFailedException;
import java.util.Map;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Runs points side by side, and saves each as it ends. */
public final class SweepRun {
    /** Long enough for a measured point to stop its JVM or its server. */
    private static final int SECONDS_TO_STOP = 25;

    private SweepRun() {}

    /**
     * Runs the plans on so many cores, and tells {@code progress} of each point's end. The first failure stops the rest.
     */
    public static void run(SweepFolder folder, Map<SweepPoint, Plan> plans, int cores, Progress progress)
            throws InterruptedException {
        if (plans.isEmpty()) {
            return;
        }
        int atOnce = Math.min(
                plans.size(),
                plans.values().stream()
                        .mapToInt(plan -> fitting(plan, cores))
                        .min()
                        .orElseThrow());
        ExecutorService pool = Executors.newFixedThreadPool(atOnce);
        CompletionService<Boolean> ended = new ExecutorCompletionService<>(pool);
        progress.begin("sweep", plans.size());
        plans.forEach((point, plan) -> ended.submit(() -> runPoint(folder, point, plan, cores / atOnce)));
        try {
            for (int i = 0; i < plans.size(); i++) {
                if (!ended.take().get()) {
                    throw new InterruptedException();
                }
                progress.runEnded();
            }
        } catch (ExecutionException e) {
            throw Failures.unwrap(e);
        } finally {
            pool.shutdownNow();
            pool.awaitTermination(SECONDS_TO_STOP, TimeUnit.SECONDS);
        }
    }

    /** Says at which point a mistake or a fault was met. */
    public static <T> T at(SweepPoint point, Supplier<T> work) {
        try {
            return work.get();
        } catch (BadInputException e) {
            throw new BadInputException("at " + point.label() + ": " + e.getMessage(), e);
        } catch (CheckFailedException e) {
            throw new CheckFailedException("at " + point.label() + ": " + e.getMessage(), e);
        }
    }

    /** How many such points may run at once: a measurement needs the machine to itself, and tables need memory. */
    private static int fitting(Plan plan, int cores) {
        return plan.trials().stream()
                .mapToInt(trial -> trial.fitting(cores))
                .min()
                .orElse(cores);
    }

    /** False if a signal has cut it short. */
    private static boolean runPoint(SweepFolder folder, SweepPoint point, Plan plan, int cores) {
        Results results = at(point, () -> Comparison.run(plan, Progress.NONE, cores));
        if (results.complete()) {
            folder.save(point, results);
        }
        return results.complete();
    }
}
