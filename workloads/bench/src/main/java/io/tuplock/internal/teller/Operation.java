package io.tuplock.internal.teller;

import java.util.Locale;

/** What a client does to one teller. */
public enum Operation {
    UPDATE,
    /** DELETE ... RETURNING, then an INSERT of the same teller with its new balance. */
    DELETE_INSERT,
    FOR_KEY_SHARE,
    FOR_SHARE,
    FOR_NO_KEY_UPDATE,
    FOR_UPDATE;

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
