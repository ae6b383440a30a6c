package io.tuplock.internal.history;

/** One row, as one statement saw it and left it. */
final class RowAccess {
    /** The version before an insert and after a delete. */
    static final long ABSENT = Long.MIN_VALUE;

    enum Kind {
        READ,
        /** A read under a lock that keeps every writer out. */
        LOCK,
        WRITE
    }

    final TransactionNode transaction;
    final Kind kind;
    final long row;
    final long seen;
    /** Only for a write. */
    final long written;

    /** The index, among the client's operations, of the first to follow the ROLLBACK TO that undid this one. */
    int undoneAt = Integer.MAX_VALUE;

    RowAccess(TransactionNode transaction, Kind kind, long row, long seen, long written) {
        this.transaction = transaction;
        this.kind = kind;
        this.row = row;
        this.seen = seen;
        this.written = written;
    }

    boolean isInsert() {
        return kind == Kind.WRITE && seen == ABSENT;
    }

    boolean isDelete() {
        return kind == Kind.WRITE && written == ABSENT;
    }

    /** Whether it was still in force when its transaction committed. */
    boolean survived() {
        return transaction.committed && undoneAt == Integer.MAX_VALUE;
    }

    /** Such as {@code s1#2 updated row 7 from version 3 to 5}. */
    @Override
    public String toString() {
        String did = switch (kind) {
            case READ -> seen == ABSENT ? "did not find row " + row : "read " + at(seen);
            case LOCK -> "locked " + at(seen);
            case WRITE -> describeWrite();
        };
        return transaction + " " + did;
    }

    private String describeWrite() {
        if (isInsert()) {
            return "inserted " + at(written);
        }
        return isDelete() ? "deleted " + at(seen) : "updated row " + row + " from version " + seen + " to " + written;
    }

    private String at(long version) {
        return "row " + row + " at version " + version;
    }
}
