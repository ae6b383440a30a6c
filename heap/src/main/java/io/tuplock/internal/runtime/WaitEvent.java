package io.tuplock.internal.runtime;

/** Why a backend sleeps, labelled with pg_stat_activity's wait_event_type and wait_event. */
public enum WaitEvent {
    BUFFER_CONTENT("LWLock:BufferContent"),
    LOCK_MANAGER("LWLock:LockManager"),
    LOCK_FAST_PATH("LWLock:LockFastPath"),
    PROC_ARRAY("LWLock:ProcArray"),
    XID_GEN("LWLock:XidGen"),
    XACT_SLRU("LWLock:XactSLRU"),
    MULTIXACT_GEN("LWLock:MultiXactGen"),
    WAL_WRITE("LWLock:WALWrite"),
    WAL_SYNC("IO:WalSync"),
    ALLOCATOR("LWLock:Allocator"),
    CATALOG("LWLock:Catalog"),
    VARIANT("Extension:Variant"),
    EXTEND("Lock:extend"),
    RELATION("Lock:relation"),
    TUPLE("Lock:tuple"),
    TRANSACTION_ID("Lock:transactionid"),
    SPEC_TOKEN("Lock:spectoken"),
    ADVISORY("Lock:advisory"),
    CLIENT_READ("Client:ClientRead"),
    PG_SLEEP("Timeout:PgSleep"),
    AUTOVACUUM_MAIN("Activity:AutovacuumMain");

    private final String label;

    WaitEvent(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    public boolean isHeavyweightLock() {
        return this == VARIANT || label.startsWith("Lock:");
    }
}
