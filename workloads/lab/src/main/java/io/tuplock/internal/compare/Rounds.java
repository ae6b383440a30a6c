package io.tuplock.internal.compare;

import io.tuplock.internal.measure.Failures;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.threads.Daemons;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** The loop of rounds. In each, every arm makes one run. It holds the runs, which an interrupt leaves in place. */
final class Rounds {
    private record Pending(Heat heat, Future<List<Run>> runs) {}

    private final List<Heat> heats;
    private final IdentityHashMap<Arm, List<Run>> runs = new IdentityHashMap<>();

    Rounds(List<Heat> heats) {
        this.heats = heats;
        heats.forEach(heat -> heat.arms().forEach(arm -> runs.put(arm, new ArrayList<>())));
    }

    List<Heat> heats() {
        return heats;
    }

    List<Run> of(Arm arm) {
        return Objects.requireNonNull(runs.get(arm));
    }

    /** The rounds that every arm has ended. */
    int ended() {
        return runs.values().stream().mapToInt(List::size).min().orElseThrow();
    }

    /**
     * Makes rounds until there are as many as are wanted, which is asked again after each. Heats that go side by side
     * are taken in order, and those begun in vain are dropped, so their number changes no result.
     */
    void run(Trial trial, IntSupplier wanted, int parallelism, long seed, Progress progress)
            throws InterruptedException {
        int atOnce = trial.fitting(parallelism);
        ExecutorService pool =
                atOnce == 1 ? null : Executors.newFixedThreadPool(atOnce, body -> Daemons.thread("round", body));
        Random shuffler = new Random(seed);
        Deque<Pending> pending = new ArrayDeque<>();
        int next = ended() == 0 ? -trial.effort().rehearsals() : ended();
        int first = next;
        try {
            for (int round = first, aim = wanted.getAsInt(); round < aim; round++, aim = wanted.getAsInt()) {
                int expected = (aim - first) * runs.size();
                if (round == first) {
                    progress.begin(trial.title(), expected);
                }
                progress.expect(expected);
                for (; next < Math.min(aim, round + 2 * atOnce - 1); next++) {
                    submit(next, shuffler, pool, pending);
                }
                for (int i = 0; i < heats.size(); i++) {
                    keep(round, pending.remove(), pool == null, progress);
                }
            }
        } catch (ExecutionException e) {
            if (e.getCause() instanceof InterruptedException interrupted) {
                throw interrupted;
            }
            throw Failures.unwrap(e);
        } finally {
            if (pool != null) {
                pool.shutdownNow();
            }
        }
    }

    /** A real machine's speed drifts, so no arm always comes first. */
    private void submit(int round, Random shuffler, @Nullable ExecutorService pool, Deque<Pending> pending) {
        List<Heat> order = new ArrayList<>(heats);
        if (!order.get(0).arms().get(0).engine().isModelled()) {
            Collections.shuffle(order, shuffler);
        }
        for (Heat heat : order) {
            Callable<List<Run>> work = () -> heat.run(round);
            pending.add(new Pending(heat, pool == null ? new FutureTask<>(work) : pool.submit(work)));
        }
    }

    private void keep(int round, Pending done, boolean onThisThread, Progress progress)
            throws InterruptedException, ExecutionException {
        if (onThisThread) {
            ((FutureTask<List<Run>>) done.runs()).run();
        }
        List<Run> made = done.runs().get();
        for (int i = 0; i < made.size(); i++) {
            if (round >= 0) {
                of(done.heat().arms().get(i)).add(made.get(i));
            }
            progress.runEnded();
        }
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }
}
