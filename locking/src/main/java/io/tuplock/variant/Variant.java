package io.tuplock.variant;

import io.tuplock.model.TmResult;
import io.tuplock.variant.VersionCursor.Fetched;

/**
 * A strategy for the update path. The default methods are PostgreSQL 18's behaviour, so a variant overrides only what it
 * changes. One instance serves one database, and all its backends call it at once, so its state belongs in the {@link
 * VariantRuntime}, not in fields.
 *
 * <p>Whatever a method throws fails the statement, and reaches its caller. A step that waits throws {@link
 * io.tuplock.model.TuplockException} on a deadlock, a timeout or a cancel, which the variant should let pass. Later
 * releases may add methods, each with a default.
 */
public interface Variant {
    /** The name in commands and results. */
    String name();

    /** One line that says what it changes. */
    default String description() {
        return "";
    }

    /**
     * Whether waiters may get a row in an order that {@code master} never gives them. If so, {@code verify} accepts
     * any order of service, and lists the outcomes that {@code master} lacks without calling them faults.
     */
    default boolean changesQueueOrder() {
        return false;
    }

    /**
     * Whether it fails transactions on purpose, with 40001, where {@code master} would let them wait. If so, {@code
     * verify} accepts those failures, and still holds what commits to every other check.
     */
    default boolean abortsTransactions() {
        return false;
    }

    /**
     * Reads the variant's parameters, and chooses its policies. A database calls it once, before any method below. It is
     * also called to learn the parameters, so it should do nothing else.
     */
    default Policies policies(Parameters given) {
        return Policies.postgres();
    }

    /** Called before every heap_update and heap_delete, conflict or not. */
    default void beforeWrite(RowChange row) {}

    /**
     * Called at READ COMMITTED when heap_update or heap_delete has found the row updated by a committed transaction.
     * The cursor is on the version that failed, and knows its ctid and updater.
     *
     * @return OK with the last version locked and in the slot; DELETED or SELF_MODIFIED to leave the row alone
     */
    default TmResult onConflict(RowChange row) {
        if (row.isDelete()) {
            row.startRecheck();
        }
        return lockLastVersion(row);
    }

    /** Locks the version under the cursor, or else its last successor. SELECT ... FOR comes here for every row. */
    default TmResult lockLastVersion(VersionCursor cursor) {
        TmResult result = cursor.lock(cursor.mode());
        return result == TmResult.UPDATED ? followChain(cursor) : result;
    }

    /** Walks from a version that is known to be updated to the last one, and locks that. */
    default TmResult followChain(VersionCursor cursor) {
        while (cursor.advance()) {
            Fetched fetched = cursor.fetch();
            while (fetched == Fetched.BEING_UPDATED && cursor.isMadeByPriorUpdater()) {
                if (!cursor.awaitUpdater()) {
                    return TmResult.WOULD_BLOCK;
                }
                fetched = cursor.fetch();
            }
            if (fetched == Fetched.MISSING || !cursor.isMadeByPriorUpdater()) {
                return TmResult.DELETED;
            }
            if (fetched == Fetched.LIVE) {
                TmResult result = cursor.isMadeByThisCommand() ? TmResult.SELF_MODIFIED : cursor.lock(cursor.mode());
                if (result != TmResult.UPDATED) {
                    return result;
                }
            }
        }
        return TmResult.DELETED;
    }

    /** Whether the locked version still meets the statement's conditions. If not, it is skipped and stays locked. */
    default boolean recheck(RowChange row) {
        return row.recheck();
    }

    /** Gets the old version: for the unchanged columns of an UPDATE before each try, and after DELETE ... RETURNING. */
    default void loadOldVersion(RowChange row) {
        row.fetchOldVersion();
    }

    /** Takes a place in line before sleeping on a version's holders. It is called at most once per heap call. */
    default void takeTurn(RowQueue queue) {
        queue.takeTupleLock();
    }

    /** Called when the row has been changed or skipped. After an error it is not called. */
    default void afterRow(RowChange row) {}

    /** Called when any statement has failed, before its (sub)transaction ends and loses its locks. It must not wait. */
    default void afterError(VariantRuntime runtime) {}
}
