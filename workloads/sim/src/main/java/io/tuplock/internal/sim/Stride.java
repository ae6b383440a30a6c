package io.tuplock.internal.sim;

import io.tuplock.internal.sim.Backlog.Action;

/**
 * The actions that a backend passes on its way to the next that needs a turn of the machine. They are what a scan does
 * between two page locks, so that a page is one event and not four.
 *
 * <p>To let go of a pin, or of a latch that nobody waits for, depends on nobody. So the latch is told beforehand when
 * that will be, and answers a pruner or a writer as if it were played on time. A writer that has to wait
 * {@linkplain #recall recalls} the reader, whose release is then played in its turn, to wake it.
 */
final class Stride {
    private static final int MAX_ACTIONS = 8;

    private final BackendTask task;
    private final Backlog script;
    private final Machine machine;
    private final long[] times = new long[MAX_ACTIONS];
    private int length;

    Stride(BackendTask task) {
        this.task = task;
        script = task.script;
        machine = task.machine;
    }

    /**
     * Sets off, with some work to do first.
     *
     * @param late what the last stride's cache lines took, which must not lengthen the hold that has begun since
     */
    void begin(long work, long late) {
        int index = script.next();
        long ticks = work + script.workBefore(index);
        int last = machine.takesShortCuts ? Math.min(script.size() - 1, index + MAX_ACTIONS) : index;
        double pace = machine.jitter.pace();
        int passed = 0;
        for (; index < last; index++) {
            long time = machine.now() + task.warmth.stretch((long) (ticks * pace));
            if (!pass(index, time)) {
                break;
            }
            times[passed++] = time;
            ticks += script.workBefore(index + 1);
        }
        length = passed;
        long nanos = script.action(index) == Action.END_TIMED_WORK
                ? Prices.nanos(ticks + late)
                : task.warmth.spend(machine.jitter.nanos(ticks + late, pace));
        machine.workUntil(task, machine.now() + nanos);
    }

    private boolean pass(int index, long time) {
        Action action = script.action(index);
        if (action == Action.UNPIN) {
            script.latch(index).unpinAt(time);
            return true;
        }
        if (action == Action.RELEASE_SHARED) {
            return script.latch(index).tryReleaseAt(time, this);
        }
        return action == Action.PIN
                && script.action(index + 1) == Action.ACQUIRE_SHARED
                && script.workBefore(index + 1) == 0;
    }

    /** Moves the script past the stride, and returns what the cache lines of its actions cost. */
    long end() {
        long ticks = 0;
        for (; length > 0; length--) {
            SimLatch latch = script.latch(script.next());
            latch.pins += script.action(script.next()) == Action.PIN ? 1 : 0;
            ticks += latch.fetch(task);
            script.advance();
        }
        return ticks;
    }

    /** Takes back what is not due yet, so that it is played one action at a time. */
    void recall() {
        int planned = length;
        while (length > 0 && times[length - 1] > machine.now()) {
            int index = script.next() + --length;
            if (script.action(index) == Action.UNPIN) {
                script.latch(index).pins++;
            } else if (script.action(index) == Action.RELEASE_SHARED) {
                script.latch(index).readmit(this);
            }
        }
        if (length < planned) {
            machine.workUntil(task, times[length]);
        }
    }
}
