package io.tuplock.internal.backend;

import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.WaitPolicy;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Hears what one backend's executor asks of each row, and what it gets. That is all that a variant can change of a
 * statement, whatever its SQL, so it is what {@code verify} judges. A request lasts from {@link #asked} to {@link
 * #answered}, {@link #withdrew} or {@link #failed}. Requests nest, since a condition may run statements of its own.
 */
public interface RowWitness {
    RowWitness NONE = new RowWitness() {};

    /** The statement wants to lock or change the row of which its scan found this version. */
    default void asked(Relation relation, long tid, RowLockMode mode, WaitPolicy policy, int commandId) {}

    /** After a conflict, the last version is to be locked in this mode. */
    default void needs(RowLockMode mode) {}

    /** The statement's conditions were tested on a version. */
    default void tested(HeapTuple version, boolean passed) {}

    /** One condition of a recheck is false. The text is valid only during the call. An outer join may still keep the row. */
    default void failedCondition(Supplier<String> text) {}

    /** A later version was locked, and is left out because its recheck failed. */
    default void dropped(Relation relation, long tid) {}

    /** The search for the last version of a row that is to be changed ended in DELETED. */
    default void tookForDeleted() {}

    /** SET is about to be evaluated on a version, which may fail, as may the constraints after it. */
    default void assigning(HeapTuple source) {}

    /** A new row was formed: SET was evaluated on {@code source}, and the other columns come from {@code old}. */
    default void formed(HeapTuple source, HeapTuple old, HeapTuple replacement, boolean leavesPartition) {}

    /** A version was replaced by another, or without one it was deleted or left the partition. */
    default void wrote(long tid, long newTid) {}

    /** The statement goes on with this version, locked or replaced. Null if it skips the row or needs no version. */
    default void answered(@Nullable HeapTuple version) {}

    /** ON CONFLICT found the version changed, and starts over. */
    default void withdrew() {}

    /** The backend is about to wait for a rival's key, and not for a row. */
    default void awaitsKey() {}

    /** A wait for a lock has ended in an error, which is on its way to the client. */
    default void waitFailed(RuntimeException cause) {}

    /** The statement has failed, in a request or not. Its (sub)transaction has yet to end. */
    default void failed(Throwable cause) {}
}
