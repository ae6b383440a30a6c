package io.tuplock.internal.sql.catalog;

import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.expr.Values;
import io.tuplock.internal.sql.type.SqlType;

/** The counter behind a serial or identity column. Rollback does not give its values back. */
public final class Sequence {
    private final String name;
    private final SqlType type;
    private final Latch latch;
    private long last;

    public Sequence(String name, SqlType type, Latch latch) {
        this.name = name;
        this.type = type;
        this.latch = latch;
    }

    public Object next(Proc proc) {
        latch.acquireExclusive(proc);
        long next = ++last;
        latch.releaseExclusive(proc);
        Object value = Values.narrowed(type, next);
        if (value == null) {
            throw Errors.error(
                    Errors.SEQUENCE_GENERATOR_LIMIT_EXCEEDED,
                    "nextval: reached maximum value of sequence \"%s\" (%s)",
                    name,
                    type.is(SqlType.INT2) ? Short.MAX_VALUE : Integer.MAX_VALUE);
        }
        return value;
    }

    /** Starts again from 1, and returns what undoes that. The table's lock keeps everyone else out. */
    public Runnable restart() {
        long before = last;
        last = 0;
        return () -> last = before;
    }
}
