package io.tuplock.internal.measure;

import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.threads.Daemons;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jctools.queues.MessagePassingQueue;
import org.jctools.queues.atomic.MpscAtomicArrayQueue;
import org.jctools.queues.atomic.SpscAtomicArrayQueue;

/**
 * One of the client program's threads, as pgbench has {@code -j} of them. It takes each reply from its backends, and
 * hands that backend its next request. Both sides sleep when their queue is empty.
 *
 * <p>As in the model, the messages are empty: a client's script runs on its backend's thread, once the request is there.
 */
final class Dispatcher implements AutoCloseable {
    private final Proc proc;
    private final Thread thread;
    private final MessagePassingQueue<Line> replies;
    private final List<Line> lines = new CopyOnWriteArrayList<>();
    private volatile boolean closed;

    /** Starts the thread, which will serve at most so many backends. */
    Dispatcher(Proc proc, int backends) {
        this.proc = proc;
        replies = new MpscAtomicArrayQueue<>(backends);
        thread = Daemons.thread(proc.name(), this::serve);
        thread.start();
    }

    Line connect(Proc backend) {
        Line line = new Line(backend);
        lines.add(line);
        return line;
    }

    /** The processor time that the thread has used. */
    long busyNanos() {
        return ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId());
    }

    private void serve() {
        while (!closed) {
            // A reply that is half-way in is followed by a wake, so there is no need to wait for it here.
            Line line = replies.relaxedPoll();
            if (line == null) {
                proc.park(WaitEvent.CLIENT_READ, Proc.NO_DEADLINE);
            } else {
                line.requests.add(Boolean.TRUE);
                line.backend.wake();
            }
        }
    }

    /** The backends of a run that was abandoned then end their transactions without it. */
    @Override
    public void close() {
        closed = true;
        proc.wake();
        lines.forEach(line -> line.backend.wake());
    }

    /** One backend's connection. */
    final class Line {
        private final Proc backend;
        private final Queue<Boolean> requests = new SpscAtomicArrayQueue<>(1);

        private Line(Proc backend) {
            this.backend = backend;
        }

        /** Sends the reply, and sleeps until the next request has come. */
        void roundTrip() {
            replies.offer(this);
            proc.wake();
            while (requests.poll() == null && !closed) {
                backend.park(WaitEvent.CLIENT_READ, Proc.NO_DEADLINE);
            }
        }
    }
}
