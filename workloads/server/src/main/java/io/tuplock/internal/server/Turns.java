package io.tuplock.internal.server;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Lets only as many backends start on a message at once as there are cores.
 *
 * <p>With more, the system takes a backend off its core in mid-statement and leaves it behind all the others. Its
 * snapshot and its pin meanwhile stop every page from being pruned, a small hot table grows tenfold, and each later
 * scan pays for that. The JIT compiler starves in the same queue.
 *
 * <p>A turn guards nothing. A backend gives it up before it sleeps or uses its socket, loses it if it runs for long,
 * and goes on without one. So no backend's progress depends on another's, and a conflict unfolds as it would have.
 */
final class Turns {
    private static final long NOT_HELD = 0;

    private final Semaphore free;
    private final Set<Turn> all = ConcurrentHashMap.newKeySet();

    Turns(int cores) {
        free = new Semaphore(cores);
    }

    Turn newTurn() {
        Turn turn = new Turn();
        all.add(turn);
        return turn;
    }

    /** Takes away each turn that has been held since the last call. One thread calls it, at intervals. */
    void endLongTurns() {
        for (Turn turn : all) {
            long serial = turn.held.get();
            if (serial == turn.seenHeld) {
                turn.end(serial);
            }
            turn.seenHeld = serial;
        }
    }

    /** One backend's claim. Only that backend calls these. */
    final class Turn implements AutoCloseable {
        private final AtomicLong held = new AtomicLong(NOT_HELD);
        private long taken;
        private long seenHeld;

        private Turn() {}

        void take() {
            if (held.get() == NOT_HELD) {
                free.acquireUninterruptibly();
                held.setRelease(++taken);
            }
        }

        void giveUp() {
            end(held.get());
        }

        private void end(long serial) {
            if (serial != NOT_HELD && held.compareAndSet(serial, NOT_HELD)) {
                free.release();
            }
        }

        @Override
        public void close() {
            giveUp();
            all.remove(this);
        }
    }
}
