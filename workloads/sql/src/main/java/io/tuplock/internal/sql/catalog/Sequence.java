package io.tuplock.internal.sql.catalog;

import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.expr.Values;
import io.tuplock.internal.sql.type.SqlType;
import java.util.concurrent.atomic.AtomicLong;

/** The counter behind a serial or identity column. Rollback does not give its values back. */
public final class Sequence {
    private final String name;
    private final SqlType type;
    private final AtomicLong last = new AtomicLong();

    public Sequence(String name, SqlType type) {
        this.name = name;
        this.type = type;
    }

    public Object next() {
        Object value = Values.narrowed(type, last.incrementAndGet());
        if (value == null) {
            throw Errors.error(
                    Errors.SEQUENCE_GENERATOR_LIMIT_EXCEEDED,
                    "nextval: reached maximum value of sequence \"%s\" (%s)",
                    name,
                    type.is(SqlType.INT2) ? Short.MAX_VALUE : Integer.MAX_VALUE);
        }
        return value;
    }

    /** Starts again from 1, and returns what undoes that. */
    public Runnable restart() {
        long before = last.getAndSet(0);
        return () -> last.set(before);
    }
}
