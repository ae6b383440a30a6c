package io.tuplock.internal.history;

import io.tuplock.model.Isolation;
import io.tuplock.model.RowLockMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes down what one client saw, in the order it saw it. Record a statement only once it has succeeded. */
public final class Recorder {
    private final String name;
    private final List<TransactionNode> transactions = new ArrayList<>();
    private final List<RowAccess> operations = new ArrayList<>();
    private @Nullable TransactionNode open;

    Recorder(String name) {
        this.name = name;
    }

    public void begin(Isolation isolation) {
        if (open != null) {
            throw new IllegalStateException(open + " is still open");
        }
        open = new TransactionNode(name, transactions.size() + 1, isolation);
        transactions.add(open);
    }

    /** A plain SELECT returned this version. */
    public void read(long row, long version) {
        add(RowAccess.Kind.READ, row, checked(version), RowAccess.ABSENT);
    }

    /**
     * A statement that named the row and nothing else found no such row. Leave out a row that failed a further
     * condition or was skipped as locked, and one that nobody ever made.
     */
    public void missing(long row) {
        add(RowAccess.Kind.READ, row, RowAccess.ABSENT, RowAccess.ABSENT);
    }

    /** SELECT ... FOR returned this version. */
    public void lock(long row, long version, RowLockMode mode) {
        // A key-share lock lets updates through, so it promises no more about the version than a read does.
        boolean stopsWriters = mode.conflictsWith(RowLockMode.NO_KEY_EXCLUSIVE);
        add(stopsWriters ? RowAccess.Kind.LOCK : RowAccess.Kind.READ, row, checked(version), RowAccess.ABSENT);
    }

    public void insert(long row, long version) {
        add(RowAccess.Kind.WRITE, row, RowAccess.ABSENT, checked(version));
    }

    /** An UPDATE computed {@code version} from {@code replaced}: after a recheck, that is the version rechecked. */
    public void update(long row, long replaced, long version) {
        add(RowAccess.Kind.WRITE, row, checked(replaced), checked(version));
    }

    public void delete(long row, long version) {
        add(RowAccess.Kind.WRITE, row, checked(version), RowAccess.ABSENT);
    }

    /** A mark for {@link #rollbackTo}. Releasing a savepoint needs no record. */
    public int savepoint() {
        return operations.size();
    }

    /** The writes and locks since the mark were undone. What was read stays read. */
    public void rollbackTo(int savepoint) {
        TransactionNode transaction = open();
        for (RowAccess undone : operations.subList(savepoint, operations.size())) {
            if (undone.transaction != transaction) {
                throw new IllegalArgumentException("the savepoint is older than " + transaction);
            }
            undone.undoneAt = Math.min(undone.undoneAt, operations.size());
        }
    }

    /** The transaction committed. A COMMIT that ends a failed transaction is a {@link #rollback}. */
    public void commit() {
        open().committed = true;
        open = null;
    }

    /** The transaction, if one is open, rolled back. */
    public void rollback() {
        open = null;
    }

    List<TransactionNode> transactions() {
        return transactions;
    }

    List<RowAccess> operations() {
        return operations;
    }

    private void add(RowAccess.Kind kind, long row, long seen, long written) {
        operations.add(new RowAccess(open(), kind, row, seen, written));
    }

    private TransactionNode open() {
        if (open == null) {
            throw new IllegalStateException(name + " has no open transaction");
        }
        return open;
    }

    private static long checked(long version) {
        if (version == RowAccess.ABSENT) {
            throw new IllegalArgumentException("version " + version + " is reserved");
        }
        return version;
    }
}
