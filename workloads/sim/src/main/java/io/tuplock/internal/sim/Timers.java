package io.tuplock.internal.sim;

import io.tuplock.internal.runtime.Proc;
import java.util.Arrays;

/**
 * The sleepers that have a deadline: earliest first, and among equals the first to ask. Nearly every lock wait sets a
 * timer and cancels it, so each task knows its place in the heap; the JDK's queues would search or allocate.
 */
final class Timers {
    static final int NOT_SET = -1;

    private Task[] heap = new Task[16];
    private int size;
    private long sequence;
    private long firstDeadline = Proc.NO_DEADLINE;

    long firstDeadline() {
        return firstDeadline;
    }

    Task first() {
        return heap[0];
    }

    void set(Task task, long deadline) {
        if (size == heap.length) {
            heap = Arrays.copyOf(heap, 2 * size);
        }
        task.deadline = deadline;
        task.timerSequence = sequence++;
        settle(task, size++);
    }

    void cancel(Task task) {
        int hole = task.timerIndex;
        if (hole != NOT_SET) {
            task.timerIndex = NOT_SET;
            Task last = heap[--size];
            if (last != task) {
                settle(last, hole);
            } else if (size == 0) {
                firstDeadline = Proc.NO_DEADLINE;
            }
        }
    }

    private void settle(Task task, int from) {
        int hole = from;
        while (hole > 0 && firesBefore(task, heap[(hole - 1) / 2])) {
            place(heap[(hole - 1) / 2], hole);
            hole = (hole - 1) / 2;
        }
        for (int child = 2 * hole + 1; child < size; child = 2 * hole + 1) {
            if (child + 1 < size && firesBefore(heap[child + 1], heap[child])) {
                child++;
            }
            if (!firesBefore(heap[child], task)) {
                break;
            }
            place(heap[child], hole);
            hole = child;
        }
        place(task, hole);
        firstDeadline = heap[0].deadline;
    }

    private void place(Task task, int index) {
        heap[index] = task;
        task.timerIndex = index;
    }

    private static boolean firesBefore(Task a, Task b) {
        return a.deadline != b.deadline ? a.deadline < b.deadline : a.timerSequence < b.timerSequence;
    }
}
