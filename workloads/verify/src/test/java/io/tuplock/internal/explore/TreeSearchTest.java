package io.tuplock.internal.explore;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.SharedState;
import io.tuplock.internal.runtime.WaitEvent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks the reduction against brute force, on random programs in which every order that matters shows. */
class TreeSearchTest {
    private static final int PROGRAMS = Integer.getInteger("tuplock.programs", 60);

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, TreeSearch.UNBOUNDED})
    void theReducedSearchReachesWhatBruteForceDoes(int bound) {
        long reducedRuns = 0;
        long bruteRuns = 0;
        for (int seed = 0; seed < PROGRAMS; seed++) {
            Result reduced = search(seed, bound, TreeSearch.reduced(bound));
            Result brute = search(seed, bound, TreeSearch.bruteForce(bound));

            assertThat(reduced.outcomes).as("seed " + seed).isEqualTo(brute.outcomes);
            reducedRuns += reduced.runs;
            bruteRuns += brute.runs;
        }
        assertThat(reducedRuns).isLessThanOrEqualTo(bound < 2 ? bruteRuns : bruteRuns * 2 / 3);
    }

    @Test
    void randomSchedulesDependOnTheSeedAlone() {
        assertThat(sample(1)).isEqualTo(sample(1)).isNotEqualTo(sample(2));
        assertThat(Set.copyOf(sample(1))).hasSizeGreaterThan(10);
    }

    private record Result(Set<String> outcomes, long runs) {}

    private static Result search(int seed, int bound, Strategy search) {
        Set<String> outcomes = new HashSet<>();
        for (long runs = 1; ; runs++) {
            try (ExploreRuntime runtime = new ExploreRuntime(search)) {
                String outcome = new Program(runtime).run(seed, bound == TreeSearch.UNBOUNDED ? 2 : 3);
                if (runtime.ending() != ExploreRuntime.Ending.PRUNED) {
                    outcomes.add(outcome);
                }
                if (!search.advance(runtime)) {
                    return new Result(outcomes, runs);
                }
            }
        }
    }

    private static List<Schedule> sample(long seed) {
        Strategy search = new Pct(seed);
        List<Schedule> schedules = new ArrayList<>();
        while (schedules.size() < 30) {
            try (ExploreRuntime runtime = new ExploreRuntime(search)) {
                new Program(runtime).run(0, 4);
                schedules.add(Schedule.of(runtime.trace()));
                search.advance(runtime);
            }
        }
        return schedules;
    }

    /** Three backends. Each remembers all that it reads, and what it does next depends on that. */
    private static final class Program {
        private static final int PROCS = 3;

        private final ExploreRuntime runtime;
        private final Latch[] latches = new Latch[2];
        private final SharedState pins;
        private final List<Proc> procs = new ArrayList<>();
        private final long[] guarded = new long[2];
        private final long[] hints = new long[2];
        private final long[] seen = new long[PROCS];
        private int pinCount;

        Program(ExploreRuntime runtime) {
            this.runtime = runtime;
            Arrays.setAll(latches, id -> runtime.newLatch(LatchKind.PAGE, id));
            runtime.watchPages(page -> withHintBits -> hints[(int) page]);
            pins = runtime.newSharedState(SharedState.Kind.PIN_COUNT, 0);
        }

        String run(int seed, int length) {
            SplittableRandom random = new SplittableRandom(seed);
            for (int i = 0; i < PROCS; i++) {
                int me = i;
                int[] code =
                        random.ints(me == 0 ? length - 1 : length, 0, 1 << 20).toArray();
                procs.add(runtime.newProc("p" + me));
                runtime.start(procs.get(me), () -> Arrays.stream(code).forEach(word -> step(me, word)));
            }
            runtime.join();
            return runtime.ending() + Arrays.toString(seen) + Arrays.toString(guarded) + Arrays.toString(hints);
        }

        private void step(int me, int word) {
            int target = (int) (word / 10 + (word % 3 == 0 ? seen[me] : 0)) & 1;
            switch (word % 10) {
                case 0, 1 -> section(me, target, word / 20 % 2 == 0, () -> {});
                case 2, 3 -> section(me, 0, word / 20 % 2 == 0, () -> section(me, 1, word / 40 % 2 == 0, () -> {}));
                case 4 -> section(me, target, false, () -> hint(me, target));
                case 5 ->
                    section(me, target, true, () -> procs.get(word / 20 % PROCS).wake());
                case 6 -> {
                    procs.get(me).park(WaitEvent.TUPLE, word / 20 % 2 == 0 ? 1 : Proc.NO_DEADLINE);
                    see(me, procs.get(me).nanoTime());
                }
                case 7 -> {
                    pins.beforeWrite(procs.get(me));
                    pinCount++;
                }
                case 8 -> tryCleanup(me, target);
                default -> {
                    latches[target].beforeUnlatchedRead(procs.get(me));
                    see(me, guarded[target]);
                }
            }
        }

        private void section(int me, int target, boolean exclusive, Runnable inside) {
            Proc proc = procs.get(me);
            if (exclusive) {
                latches[target].acquireExclusive(proc);
                guarded[target] = guarded[target] * 31 + me + 1;
            } else {
                latches[target].acquireShared(proc);
            }
            inside.run();
            see(me, guarded[target]);
            if (exclusive) {
                guarded[target]++;
                latches[target].releaseExclusive(proc);
            } else {
                latches[target].releaseShared(proc);
            }
        }

        private void hint(int me, int target) {
            see(me, hints[target]);
            hints[target] = 1;
        }

        private void tryCleanup(int me, int target) {
            boolean got = latches[target].tryAcquireExclusive(procs.get(me));
            see(me, got ? 1 : 0);
            if (got) {
                pins.beforeRead(procs.get(me));
                see(me, pinCount);
                latches[target].releaseExclusive(procs.get(me));
            }
        }

        private void see(int me, long value) {
            seen[me] = seen[me] * 1_000_003 + value + 1;
        }
    }
}
