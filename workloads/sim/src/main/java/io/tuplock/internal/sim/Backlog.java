package io.tuplock.internal.sim;

import io.tuplock.internal.io.BadInputException;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What a backend's code has done that the machine has yet to play: actions, with the work before each. */
final class Backlog {
    enum Action {
        ACQUIRE_SHARED,
        RELEASE_SHARED,
        PIN,
        UNPIN,
        /** An atomic instruction on a latch's word that changes nothing that matters. */
        TOUCH,
        ACQUIRE_EXCLUSIVE,
        TRY_EXCLUSIVE,
        RELEASE_EXCLUSIVE,
        WAKE,
        PARK,
        SEND_RESULT,
        AWAIT_REQUEST,
        /** Nothing, but it lets the work before it pass. */
        CATCH_UP,
        /** The same, for work that goes by the clock, and so does not vary, and is no slower when the caches are cold. */
        END_TIMED_WORK,
        EXIT
    }

    private static final Action[] ACTIONS = Action.values();
    private static final int ACTION_BITS = Integer.SIZE - Integer.numberOfLeadingZeros(ACTIONS.length - 1);

    /** More work than this would not fit above the action. */
    private static final long MAX_WORK = Long.MAX_VALUE >> ACTION_BITS;

    /** The work before each action, above the action. */
    private long[] steps = new long[16];

    private @Nullable Object[] targets = new Object[16];
    private int next;
    private int size;
    private long workAfter;
    private long workAdded;

    void addWork(long ticks) {
        workAfter += ticks;
    }

    void add(Action action, @Nullable Object target) {
        if (size == steps.length) {
            steps = Arrays.copyOf(steps, 2 * size);
            targets = Arrays.copyOf(targets, 2 * size);
        }
        if (workAfter > MAX_WORK || workAfter < 0) {
            throw new BadInputException("the costs are too high: one stretch of work would last more than "
                    + TimeUnit.NANOSECONDS.toDays(Prices.nanos(MAX_WORK)) + " days");
        }
        steps[size] = step(workAfter, action);
        targets[size++] = target;
        workAdded += workAfter;
        workAfter = 0;
    }

    /**
     * For a backend that must stop inside a latch that it entered ahead of the machine. The latch has to be its own
     * from now on, or a writer could get in beside it. So it takes the latch at once, and, lest it wait for an earlier
     * one while holding this, it is spared the queues of those that it has passed already.
     */
    void settleEarlyEntries(BackendTask task) {
        for (int i = 0; i < size; i++) {
            boolean exclusive = action(i) == Action.ACQUIRE_EXCLUSIVE;
            if (exclusive || action(i) == Action.ACQUIRE_SHARED) {
                int release = find(exclusive ? Action.RELEASE_EXCLUSIVE : Action.RELEASE_SHARED, latch(i), i);
                if (release < size) {
                    steps[release] = step(workBefore(release), Action.TOUCH);
                } else {
                    latch(i).admit(task, exclusive);
                }
                steps[i] = step(workBefore(i), Action.TOUCH);
            }
        }
    }

    private int find(Action action, SimLatch latch, int from) {
        int index = from;
        while (index < size && (action(index) != action || targets[index] != latch)) {
            index++;
        }
        return index;
    }

    int size() {
        return size;
    }

    /** The index of the action that is to be played next. */
    int next() {
        return next;
    }

    boolean isAtLast() {
        return next == size - 1;
    }

    /** How far the backend's code is ahead of the machine, in ticks, if it has had to wait for nobody. */
    long lead() {
        return workAdded + workAfter;
    }

    /** Whether the backend's code is level with the machine. */
    boolean isBlank() {
        return size == 0 && workAfter == 0;
    }

    Action action(int index) {
        return ACTIONS[(int) steps[index] & ((1 << ACTION_BITS) - 1)];
    }

    SimLatch latch(int index) {
        return (SimLatch) Objects.requireNonNull(targets[index]);
    }

    long workBefore(int index) {
        return steps[index] >>> ACTION_BITS;
    }

    Object target() {
        return Objects.requireNonNull(targets[next]);
    }

    /** Moves to the next action. With none left, it returns false and is ready to be written again. */
    boolean advance() {
        if (++next < size) {
            return true;
        }
        next = 0;
        size = 0;
        workAdded = 0;
        return false;
    }

    private static long step(long workBefore, Action action) {
        return workBefore << ACTION_BITS | action.ordinal();
    }
}
