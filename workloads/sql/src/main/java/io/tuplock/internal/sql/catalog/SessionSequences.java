package io.tuplock.internal.sql.catalog;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.lmgr.LockKind;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.model.LockMode;
import org.agrona.collections.Int2ObjectHashMap;
import org.agrona.collections.MutableLong;
import org.jspecify.annotations.Nullable;

/** One session's use of sequences: their locks, and the last value that it drew from each. */
public final class SessionSequences {
    private final Backend backend;
    private final Int2ObjectHashMap<MutableLong> drawn = new Int2ObjectHashMap<>();
    private @Nullable MutableLong latest;

    SessionSequences(Backend backend) {
        this.backend = backend;
    }

    public long next(Sequence sequence) {
        lock(sequence);
        long value = sequence.next(backend.proc());
        latest = remember(sequence, value);
        return value;
    }

    public void set(Sequence sequence, long value, boolean called) {
        lock(sequence);
        sequence.set(backend.proc(), value, called);
        if (called) {
            remember(sequence, value);
        }
    }

    public long current(Sequence sequence) {
        lock(sequence);
        return defined(drawn.get(sequence.oid()), "currval of sequence \"" + sequence.name() + "\"");
    }

    public long last() {
        return defined(latest, "lastval");
    }

    private static long defined(@Nullable MutableLong value, String what) {
        if (value == null) {
            throw Errors.error(Errors.OBJECT_NOT_IN_PREREQUISITE_STATE, "%s is not yet defined in this session", what);
        }
        return value.get();
    }

    private MutableLong remember(Sequence sequence, long value) {
        MutableLong last = drawn.computeIfAbsent(sequence.oid(), oid -> new MutableLong());
        last.set(value);
        return last;
    }

    /** The lock belongs to the top transaction, since a savepoint's rollback gives no value back. */
    private void lock(Sequence sequence) {
        backend.locker().acquire(LockKind.RELATION, sequence.oid(), 0, LockMode.ROW_EXCLUSIVE, 0, true);
    }
}
