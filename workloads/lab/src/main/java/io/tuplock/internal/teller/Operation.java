package io.tuplock.internal.teller;

import io.tuplock.model.RowLockMode;
import java.util.Locale;

/** What a client does to one teller. */
public enum Operation {
    UPDATE,
    /** DELETE ... RETURNING, then an INSERT of the same teller with its new balance. */
    DELETE_INSERT,
    FOR_KEY_SHARE,
    FOR_SHARE,
    FOR_NO_KEY_UPDATE,
    FOR_UPDATE,
    SELECT;

    /** The lock that it takes, if it is a SELECT ... FOR. */
    RowLockMode lockMode() {
        return switch (this) {
            case FOR_KEY_SHARE -> RowLockMode.KEY_SHARE;
            case FOR_SHARE -> RowLockMode.SHARE;
            case FOR_NO_KEY_UPDATE -> RowLockMode.NO_KEY_EXCLUSIVE;
            case FOR_UPDATE -> RowLockMode.EXCLUSIVE;
            case UPDATE, DELETE_INSERT, SELECT -> throw new IllegalStateException(label() + " has no FOR clause");
        };
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
