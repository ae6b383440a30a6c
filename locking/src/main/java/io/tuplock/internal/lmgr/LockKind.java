package io.tuplock.internal.lmgr;

import io.tuplock.internal.page.Tid;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.xact.Xid;

/** What a lock is on. An object is named by its kind, an int {@code space} and a long {@code key}. */
public enum LockKind {
    /** The space is the table's id. */
    RELATION("relation", WaitEvent.RELATION),
    /** The space is the table's id, and the key a TID. */
    TUPLE("tuple", WaitEvent.TUPLE),
    /** The key is the xid. */
    TRANSACTION("transactionid", WaitEvent.TRANSACTION_ID),
    /** Held during each of a transaction's speculative insertions. The key is the xid. */
    SPECULATIVE("spectoken", WaitEvent.SPEC_TOKEN),
    /** The space is 1 for one bigint key, and 2 for two int keys. */
    ADVISORY("advisory", WaitEvent.ADVISORY),
    /** Whatever a variant makes it mean. */
    VARIANT("userlock", WaitEvent.VARIANT),
    /** An index whose lock found no room on the fast path. It is only ever weak. The space is the index's id. */
    INDEX("relation", WaitEvent.RELATION);

    /** The oid of the one database, where messages need one. */
    public static final int DATABASE_OID = 5;

    private final String label;
    final WaitEvent waitEvent;

    LockKind(String label, WaitEvent waitEvent) {
        this.label = label;
        this.waitEvent = waitEvent;
    }

    /** The locktype in pg_locks. */
    public String label() {
        return label;
    }

    /** Whether rows are waited for behind it. */
    public boolean isForRow() {
        return this == TUPLE || this == TRANSACTION || this == VARIANT;
    }

    /** The object as PostgreSQL's deadlock report words it. */
    public String describe(int space, long key) {
        String relation = "relation " + space + " of database " + DATABASE_OID;
        return switch (this) {
            case RELATION, INDEX -> relation;
            case TUPLE -> "tuple " + Tid.toString(key) + " of " + relation;
            case TRANSACTION -> "transaction " + Xid.toString((int) key);
            case SPECULATIVE -> "speculative token of transaction " + Xid.toString((int) key);
            case ADVISORY ->
                "advisory lock [" + DATABASE_OID + "," + (key >>> 32) + "," + (key & 0xFFFFFFFFL) + "," + space + "]";
            case VARIANT -> "variant lock [" + space + "," + key + "]";
        };
    }
}
