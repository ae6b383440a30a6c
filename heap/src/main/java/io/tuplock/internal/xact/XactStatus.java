package io.tuplock.internal.xact;

/** What the commit log says of an xid that has ended. */
public enum XactStatus {
    ABORTED,
    /** Committed, with nothing left to flush. */
    COMMITTED,
    /** Committed with synchronous_commit off. On a logged table its hint bits wait for its record to be flushed. */
    ASYNCHRONOUS,
    /**
     * Visible before a flush that it needs, which PostgreSQL never allows. Whoever sees it must wait for that flush too.
     * So that nobody can see it without asking the commit log, it gets no hint bit, and holds back the horizon.
     */
    EARLY;

    private static final XactStatus[] ALL = values();

    static XactStatus of(byte stored) {
        return ALL[stored];
    }

    @SuppressWarnings("EnumOrdinal") // A fresh page of zeros must read as ABORTED.
    byte stored() {
        return (byte) ordinal();
    }

    boolean awaitsFlush() {
        return this == ASYNCHRONOUS || this == EARLY;
    }
}
