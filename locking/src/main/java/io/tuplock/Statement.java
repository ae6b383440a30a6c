package io.tuplock;

import io.tuplock.internal.index.Index;
import io.tuplock.model.Row;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.RowWriter;
import io.tuplock.model.WaitPolicy;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A prepared statement, made by a {@link Table} and run by any {@link Session}. Immutable: each method returns a new one.
 *
 * <p>Its lambdas get the arguments of each run as {@code args}. They run on the session's thread with no page locked,
 * and after a conflict they run again on the row's last version, so they should have no side effects. If one throws, the
 * statement fails as on any error, and the caller gets that exception.
 *
 * <p>A clause that its kind of statement cannot have, such as a lock on an update, throws {@link IllegalStateException}.
 * An index that the table lacks, or a negative limit, throws {@link IllegalArgumentException}.
 */
public final class Statement {
    /** WHERE. */
    @FunctionalInterface
    public interface Condition {
        boolean test(Row row, Row args);
    }

    /** The SET of an update. */
    @FunctionalInterface
    public interface Assignments {
        void write(Row old, RowWriter row, Row args);
    }

    /** The VALUES of an insert. */
    @FunctionalInterface
    public interface Values {
        void write(RowWriter row, Row args);
    }

    enum Kind {
        SELECT,
        INSERT,
        UPDATE,
        DELETE
    }

    /** How rows are found: by a scan if there is no index. */
    static final class Search {
        static final Search EVERY_ROW = new Search(null, Range.all(), null);

        final @Nullable Index index;
        final int[] keyColumns;
        final Range range;
        final @Nullable Condition condition;

        Search(@Nullable Index index, Range range, @Nullable Condition condition) {
            this.index = index;
            this.keyColumns = index == null ? new int[0] : index.key().columns();
            this.range = range;
            this.condition = condition;
        }
    }

    record Locking(RowLockMode mode, WaitPolicy policy) {}

    final Table table;
    final Kind kind;
    final Assignments assignments;
    final Search search;
    final @Nullable Locking locking;
    final long limit;

    Statement(Table table, Kind kind, Assignments assignments) {
        this(table, kind, Objects.requireNonNull(assignments), Search.EVERY_ROW, null, Long.MAX_VALUE);
    }

    private Statement(
            Table table, Kind kind, Assignments assignments, Search search, @Nullable Locking locking, long limit) {
        this.table = table;
        this.kind = kind;
        this.assignments = assignments;
        this.search = search;
        this.locking = locking;
        this.limit = limit;
    }

    /** Keeps only the rows that meet this condition, and any given before. */
    public Statement where(Condition condition) {
        Objects.requireNonNull(condition);
        Condition earlier = search.condition;
        return with(new Search(
                search.index,
                search.range,
                earlier == null ? condition : (row, args) -> earlier.test(row, args) && condition.test(row, args)));
    }

    /** Finds the row through the primary key, whose columns are the first arguments. Otherwise the table is scanned. */
    public Statement byKey() {
        return byIndex(Table.primaryKeyName(table.name()));
    }

    /** Finds the rows in a range of the primary key, and visits them in its order. */
    public Statement byKey(Range range) {
        return byIndex(Table.primaryKeyName(table.name()), range);
    }

    /** Finds the rows through this index, whose columns are the first arguments. */
    public Statement byIndex(String name) {
        return byIndex(name, Range.prefix(table.index(name).key().columns().length));
    }

    /**
     * Finds the rows in a range of this index, and visits them in its order.
     *
     * @throws IllegalArgumentException if the range needs more columns than the index has
     */
    public Statement byIndex(String name, Range range) {
        Search narrowed = new Search(table.index(name), range, search.condition);
        int needed = range.prefix + (range.isBounded() ? 1 : 0);
        if (needed > narrowed.keyColumns.length) {
            throw new IllegalArgumentException(
                    "the range needs " + needed + " columns, but index " + name + " has " + narrowed.keyColumns.length);
        }
        return with(narrowed);
    }

    /** Makes a select lock each row that it returns, like FOR UPDATE and its weaker kin. */
    public Statement lock(RowLockMode mode) {
        return lock(mode, WaitPolicy.WAIT);
    }

    /** As {@link #lock(RowLockMode)}, with NOWAIT or SKIP LOCKED. */
    public Statement lock(RowLockMode mode, WaitPolicy policy) {
        requireSelect("lock");
        Locking clause = new Locking(Objects.requireNonNull(mode), Objects.requireNonNull(policy));
        return new Statement(table, kind, assignments, search, clause, limit);
    }

    /** Stops a select after this many rows. Rows that locking skips do not count. */
    public Statement limit(long rows) {
        requireSelect("limit");
        if (rows < 0) {
            throw new IllegalArgumentException("a limit must not be negative, but is " + rows);
        }
        return new Statement(table, kind, assignments, search, locking, rows);
    }

    /** The table that made it. */
    public Table table() {
        return table;
    }

    /** {@code SELECT}, {@code INSERT}, {@code UPDATE} or {@code DELETE}. */
    public String command() {
        return kind.name();
    }

    /** Such as {@code SELECT tellers by tellers_pkey, locking EXCLUSIVE}. */
    @Override
    public String toString() {
        return kind + " " + table.name() + (search.index == null ? "" : " by " + search.index.name())
                + (locking == null ? "" : ", locking " + locking.mode);
    }

    private Statement with(Search narrowed) {
        if (kind == Kind.INSERT) {
            throw new IllegalStateException("an insert does not search for rows");
        }
        return new Statement(table, kind, assignments, narrowed, locking, limit);
    }

    private void requireSelect(String clause) {
        if (kind != Kind.SELECT) {
            throw new IllegalStateException("only a select takes a " + clause + ", not " + kind);
        }
    }
}
