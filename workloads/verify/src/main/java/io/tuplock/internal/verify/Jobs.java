package io.tuplock.internal.verify;

import io.tuplock.internal.threads.Daemons;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs searches side by side, one to a core, and watches for one that hangs. */
final class Jobs implements AutoCloseable {
    record Job<T>(String name, JobRunner runner, Future<T> result) {}

    private final ExecutorService pool = Executors.newFixedThreadPool(
            Runtime.getRuntime().availableProcessors(), task -> Daemons.thread("tuplock-search", task));
    private final List<Job<?>> jobs = new ArrayList<>();
    private final Consumer<SearchProgress> progress;

    Jobs(Consumer<SearchProgress> progress) {
        this.progress = progress;
    }

    <T> Job<T> submit(String name, Function<JobRunner, T> work) {
        JobRunner runner = new JobRunner();
        Job<T> job = new Job<>(name, runner, pool.submit(() -> work.apply(runner)));
        jobs.add(job);
        return job;
    }

    <T> T run(String name, Function<JobRunner, T> work) {
        return await(submit(name, work));
    }

    /** Counts polls, not the clock, so that a machine that was suspended is not taken for a hang. */
    <T> T await(Job<T> job) {
        long runs = -1;
        for (int quiet = 0; quiet < HangException.PATIENCE_SECONDS; ) {
            try {
                return job.result.get(1, TimeUnit.SECONDS);
            } catch (TimeoutException e) {
                long now = job.runner.runs();
                quiet = now == runs ? quiet + 1 : 0;
                runs = now;
                long left = jobs.stream().filter(each -> !each.result.isDone()).count();
                progress.accept(new SearchProgress(job.name, now, job.runner.shareDone(), (int) Math.max(0, left - 1)));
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
        throw new HangException(job.name);
    }

    void cancelAll() {
        // Last first, so that no job starts in the place of one that was just stopped.
        for (int i = jobs.size() - 1; i >= 0; i--) {
            jobs.get(i).result.cancel(true);
        }
        jobs.clear();
    }

    @Override
    public void close() {
        pool.shutdownNow();
    }
}
