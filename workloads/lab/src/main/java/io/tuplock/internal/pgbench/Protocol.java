package io.tuplock.internal.pgbench;

import java.util.Locale;

/** pgbench's {@code -M}. It decides what a variable means in SQL, not how often a statement is planned. */
public enum Protocol {
    /** A variable's text is pasted in. */
    SIMPLE,
    /** A variable is a parameter. */
    EXTENDED,
    PREPARED;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
