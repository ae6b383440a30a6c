package io.tuplock.internal.teller;

import io.tuplock.internal.history.History;
import io.tuplock.internal.history.Recorder;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.model.Isolation;
import io.tuplock.model.RowLockMode;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jctools.queues.MessagePassingQueue;
import org.jctools.queues.atomic.MpscUnboundedAtomicArrayQueue;
import org.jspecify.annotations.Nullable;

/**
 * Carries what the clients see to the checker's {@link History}. A client only notes numbers in a batch, and another
 * thread makes the checker's objects from them, so that a client does little more with its rows locked than it would
 * unobserved. No client ever waits for that thread, and the model does not see it.
 */
final class HistoryStream {
    private enum Kind {
        BEGIN,
        READ,
        MISSING,
        LOCK,
        UPDATE,
        DELETE,
        INSERT,
        COMMIT,
        ROLLBACK
    }

    private static final List<Kind> KINDS = List.of(Kind.values());
    private static final List<Isolation> LEVELS = List.of(Isolation.values());
    private static final List<RowLockMode> MODES = List.of(RowLockMode.values());
    private static final int EVENTS_PER_BATCH = 256;
    private static final int WORDS_PER_EVENT = 4;
    private static final int BATCHES_PER_CHUNK = 64;

    private record Batch(Recorder recorder, LongBuffer words) {}

    private final History history = new History();
    private final List<Clerk> clerks = new ArrayList<>();
    private final MessagePassingQueue<Batch> batches = new MpscUnboundedAtomicArrayQueue<>(BATCHES_PER_CHUNK);
    private final AtomicBoolean drainIsDue = new AtomicBoolean();
    private final AtomicLong room;
    private @Nullable Throwable failure;

    /** A client that would send more than so many transactions and statements in all gets an error. */
    HistoryStream(long mostRecords) {
        room = new AtomicLong(mostRecords);
    }

    Witness client(String name) {
        Clerk clerk = new Clerk(history.client(name));
        clerks.add(clerk);
        return clerk;
    }

    /** The whole history. Call it when all clients have stopped. */
    synchronized History finish() {
        clerks.forEach(Clerk::send);
        drain();
        if (failure instanceof Error error) {
            throw error;
        } else if (failure != null) {
            throw new IllegalStateException("the history could not be recorded: " + failure.getMessage(), failure);
        }
        return history;
    }

    /** The monitor keeps the queue to one consumer at a time. A failure waits for {@link #finish}. */
    private synchronized void drain() {
        drainIsDue.set(false);
        for (Batch batch = batches.poll(); batch != null; batch = batches.poll()) {
            try {
                while (failure == null && batch.words.hasRemaining()) {
                    record(batch.words, batch.recorder);
                }
            } catch (RuntimeException | OutOfMemoryError e) {
                failure = e;
            }
        }
    }

    private static void record(LongBuffer words, Recorder recorder) {
        Kind kind = KINDS.get((int) words.get());
        long teller = words.get();
        long version = words.get();
        long more = words.get();
        switch (kind) {
            case BEGIN -> recorder.begin(LEVELS.get((int) more));
            case READ -> recorder.read(teller, version);
            case MISSING -> recorder.missing(teller);
            case LOCK -> recorder.lock(teller, version, MODES.get((int) more));
            case UPDATE -> recorder.update(teller, more, version);
            case DELETE -> recorder.delete(teller, version);
            case INSERT -> recorder.insert(teller, version);
            case COMMIT -> recorder.commit();
            case ROLLBACK -> recorder.rollback();
        }
    }

    private final class Clerk implements Witness {
        private final Recorder recorder;
        private LongBuffer words = LongBuffer.allocate(EVENTS_PER_BATCH * WORDS_PER_EVENT);
        private int records;

        Clerk(Recorder recorder) {
            this.recorder = recorder;
        }

        private void note(Kind kind, int teller, long version, long more) {
            words.put(kind.ordinal()).put(teller).put(version).put(more);
            records += kind == Kind.COMMIT || kind == Kind.ROLLBACK ? 0 : 1;
            if (words.hasRemaining()) {
                return;
            }
            if (room.addAndGet(-records) < 0) {
                throw new BadInputException("the history has outgrown Java's memory: shorten the run, or give Java"
                        + " more with TUPLOCK_JAVA_OPTS=-Xmx8g");
            }
            send();
            if (!drainIsDue.getAndSet(true)) {
                ForkJoinPool.commonPool().execute(HistoryStream.this::drain);
            }
        }

        private void send() {
            batches.offer(new Batch(recorder, words.flip()));
            words = LongBuffer.allocate(words.capacity());
            records = 0;
        }

        @Override
        public void begin(Isolation isolation) {
            note(Kind.BEGIN, 0, 0, isolation.ordinal());
        }

        @Override
        public void read(int teller, long version) {
            note(Kind.READ, teller, version, 0);
        }

        @Override
        public void missing(int teller) {
            note(Kind.MISSING, teller, 0, 0);
        }

        @Override
        public void lock(int teller, long version, RowLockMode mode) {
            note(Kind.LOCK, teller, version, mode.ordinal());
        }

        @Override
        public void update(int teller, long replaced, long version) {
            note(Kind.UPDATE, teller, version, replaced);
        }

        @Override
        public void delete(int teller, long version) {
            note(Kind.DELETE, teller, version, 0);
        }

        @Override
        public void insert(int teller, long version) {
            note(Kind.INSERT, teller, version, 0);
        }

        @Override
        public void end(boolean committed) {
            note(committed ? Kind.COMMIT : Kind.ROLLBACK, 0, 0, 0);
        }
    }
}
