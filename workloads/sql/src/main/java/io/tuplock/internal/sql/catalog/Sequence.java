package io.tuplock.internal.sql.catalog;

import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.sql.client.Errors;

/** The counter of a sequence. Rollback does not give its values back. */
public final class Sequence {
    /** The values that it runs through. */
    public record Range(long start, long increment, long min, long max, boolean cycles) {}

    private final int oid;
    private final String name;
    private final Range range;
    private final Latch latch;
    private long last;

    /** Whether {@link #last} has been given out. If not, it is the next. */
    private boolean called;

    public Sequence(int oid, String name, Range range, Latch latch) {
        this.oid = oid;
        this.name = name;
        this.range = range;
        this.latch = latch;
        this.last = range.start;
    }

    public int oid() {
        return oid;
    }

    public String name() {
        return name;
    }

    public Range range() {
        return range;
    }

    long next(Proc proc) {
        latch.acquireExclusive(proc);
        long next = called ? last + range.increment : last;
        boolean up = range.increment > 0;
        boolean exhausted = called && (up ? next < last || next > range.max : next > last || next < range.min);
        if (!exhausted || range.cycles) {
            next = !exhausted ? next : up ? range.min : range.max;
            last = next;
            called = true;
        }
        latch.releaseExclusive(proc);
        if (exhausted && !range.cycles) {
            throw Errors.error(
                    Errors.SEQUENCE_GENERATOR_LIMIT_EXCEEDED,
                    "nextval: reached %s value of sequence \"%s\" (%s)",
                    up ? "maximum" : "minimum",
                    name,
                    up ? range.max : range.min);
        }
        return next;
    }

    void set(Proc proc, long value, boolean isCalled) {
        if (value < range.min || value > range.max) {
            throw Errors.error(
                    Errors.NUMERIC_VALUE_OUT_OF_RANGE,
                    "setval: value %s is out of bounds for sequence \"%s\" (%s..%s)",
                    value,
                    name,
                    range.min,
                    range.max);
        }
        latch.acquireExclusive(proc);
        last = value;
        called = isCalled;
        latch.releaseExclusive(proc);
    }

    /** Starts again from a value, and returns what undoes that. The sequence's lock keeps everyone else out. */
    public Runnable restart(long value) {
        long before = last;
        boolean wasCalled = called;
        last = value;
        called = false;
        return () -> {
            last = before;
            called = wasCalled;
        };
    }
}
