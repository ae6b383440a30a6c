package io.tuplock.internal.compare;

import io.tuplock.internal.measure.Failures;
import io.tuplock.internal.measure.Fork;
import io.tuplock.internal.measure.RunSpec;
import io.tuplock.internal.measure.Runner;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.threads.Daemons;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Makes the runs of some arms, round by round. */
final class Rounds {
    private record Turn(Arm arm, RunSpec spec) {}

    private final Progress progress;
    private final int parallelism;
    private final Random shuffler;

    Rounds(Progress progress, int parallelism, long seed) {
        this.progress = progress;
        this.parallelism = parallelism;
        shuffler = new Random(seed);
    }

    /** Brings the arms of one trial up to so many runs each. After an interrupt they keep those that had ended. */
    void runUpTo(int rounds, List<Arm> arms, String what) throws InterruptedException {
        Trial trial = arms.get(0).trial();
        boolean measured = trial.conditions().engine() == EngineKind.THREADS;
        List<Turn> turns = new ArrayList<>();
        for (int round = arms.get(0).runs().size(); round < rounds; round++) {
            List<Arm> order = new ArrayList<>(arms);
            if (measured) {
                Collections.shuffle(order, shuffler);
            }
            for (Arm arm : order) {
                turns.add(new Turn(arm, arm.spec(round)));
            }
        }
        if (turns.isEmpty()) {
            return;
        }
        progress.begin(what, turns.size());
        if (measured) {
            for (Turn turn : turns) {
                keep(turn, Fork.run(turn.spec()));
            }
        } else {
            runSideBySide(turns, trial.fitting(parallelism));
        }
    }

    private void runSideBySide(List<Turn> turns, int threads) throws InterruptedException {
        ExecutorService pool = Executors.newFixedThreadPool(threads, body -> Daemons.thread("simulator", body));
        List<Future<Run>> pending = turns.stream()
                .map(turn -> pool.submit(() -> Runner.run(turn.spec())))
                .toList();
        try {
            for (int i = 0; i < turns.size(); i++) {
                keep(turns.get(i), pending.get(i).get());
            }
        } catch (ExecutionException e) {
            throw Failures.unwrap(e);
        } finally {
            pending.forEach(run -> run.cancel(false));
            pool.shutdown();
        }
    }

    private void keep(Turn turn, Run run) throws InterruptedException {
        turn.arm().runs().add(run);
        progress.runEnded();
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }
}
