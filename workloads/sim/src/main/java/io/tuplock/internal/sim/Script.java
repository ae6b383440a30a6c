package io.tuplock.internal.sim;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a backend's code has done that the machine has yet to play: actions, with the work before each. */
final class Script {
    enum Action {
        ACQUIRE_SHARED,
        ACQUIRE_EXCLUSIVE,
        TRY_EXCLUSIVE,
        RELEASE_SHARED,
        RELEASE_EXCLUSIVE,
        PIN,
        UNPIN,
        /** An atomic instruction on a latch's word that changes nothing that matters. */
        TOUCH,
        WAKE,
        PARK,
        SEND_RESULT,
        AWAIT_REQUEST,
        /** Nothing, but it lets the work before it pass. */
        CATCH_UP,
        EXIT
    }

    private static final Action[] ACTIONS = Action.values();

    private byte[] actions = new byte[16];
    private long[] workBefore = new long[16];
    private @Nullable Object[] targets = new Object[16];
    private int next;
    private int size;
    private long workAfter;

    void addWork(long ticks) {
        workAfter += ticks;
    }

    void add(Action action, @Nullable Object target) {
        if (size == actions.length) {
            actions = Arrays.copyOf(actions, 2 * size);
            workBefore = Arrays.copyOf(workBefore, 2 * size);
            targets = Arrays.copyOf(targets, 2 * size);
        }
        actions[size] = (byte) action.ordinal();
        workBefore[size] = workAfter;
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
            if (ACTIONS[actions[i]] == Action.ACQUIRE_SHARED) {
                ((SimLatch) Objects.requireNonNull(targets[i])).admitReader();
                actions[i] = (byte) Action.TOUCH.ordinal();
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
        return ACTIONS[actions[next]];
    }

    Object target() {
        return Objects.requireNonNull(targets[next]);
    }

    long workBefore() {
        return workBefore[next];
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
}
