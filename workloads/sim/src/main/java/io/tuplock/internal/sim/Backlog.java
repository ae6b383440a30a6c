package io.tuplock.internal.sim;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a backend's code has done that the machine has yet to play: actions, with the work before each. */
final class Backlog {
    enum Action {
        ACQUIRE_SHARED(0, 1),
        RELEASE_SHARED(0, -1),
        PIN(1, 0),
        UNPIN(-1, 0),
        /** An atomic instruction on a latch's word that changes nothing that matters. */
        TOUCH(0, 0),
        ACQUIRE_EXCLUSIVE,
        TRY_EXCLUSIVE,
        RELEASE_EXCLUSIVE,
        WAKE,
        PARK,
        SEND_RESULT,
        AWAIT_REQUEST,
        /** Nothing, but it lets the work before it pass. */
        CATCH_UP,
        EXIT;

        /** Whether all it does to a latch with no writer and no waiter is to change the two counts below. */
        final boolean onlyCounts;

        final int pins;
        final int readers;

        Action() {
            this(false, 0, 0);
        }

        Action(int pins, int readers) {
            this(true, pins, readers);
        }

        Action(boolean onlyCounts, int pins, int readers) {
            this.onlyCounts = onlyCounts;
            this.pins = pins;
            this.readers = readers;
        }
    }

    private static final Action[] ACTIONS = Action.values();
    private static final int ACTION_BITS = 4;

    /** The work before each action, above the action. */
    private long[] steps = new long[16];

    private @Nullable Object[] targets = new Object[16];
    private int next;
    private int size;
    private long workAfter;

    void addWork(long ticks) {
        workAfter += ticks;
    }

    void add(Action action, @Nullable Object target) {
        if (size == steps.length) {
            steps = Arrays.copyOf(steps, 2 * size);
            targets = Arrays.copyOf(targets, 2 * size);
        }
        steps[size] = step(workAfter, action);
        targets[size++] = target;
        workAfter = 0;
    }

    /**
     * For a backend that must stop inside a latch that it entered ahead of the machine. The latch has to be its own
     * from now on, or a writer could get in beside it. So it takes the latch at once, and, lest it wait for an earlier
     * one while holding this, it is spared the queues of those that it has passed already.
     */
    void settleReadAhead() {
        for (int i = 0; i < size; i++) {
            if (actionAt(i) == Action.ACQUIRE_SHARED) {
                ((SimLatch) Objects.requireNonNull(targets[i])).admitReader();
                steps[i] = step(steps[i] >>> ACTION_BITS, Action.TOUCH);
            }
        }
    }

    int size() {
        return size;
    }

    /** Whether the backend's code is level with the machine. */
    boolean isBlank() {
        return size == 0 && workAfter == 0;
    }

    Action action() {
        return actionAt(next);
    }

    Object target() {
        return Objects.requireNonNull(targets[next]);
    }

    long workBefore() {
        return steps[next] >>> ACTION_BITS;
    }

    /** Moves to the next action. With none left, it returns false and is ready to be written again. */
    boolean advance() {
        if (++next < size) {
            return true;
        }
        next = 0;
        size = 0;
        return false;
    }

    private Action actionAt(int index) {
        return ACTIONS[(int) steps[index] & ((1 << ACTION_BITS) - 1)];
    }

    private static long step(long workBefore, Action action) {
        return workBefore << ACTION_BITS | action.ordinal();
    }
}
