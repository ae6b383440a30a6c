package io.tuplock.internal.judge;

import io.tuplock.internal.judge.ModelRow.Claim;
import io.tuplock.internal.judge.ModelRow.Version;
import io.tuplock.model.Isolation;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.WaitPolicy;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement's wish to lock or change one row, and what has come of it so far. */
final class Request {
    /** Who asks, and how. */
    record Asker(int session, int level, int commandId, Isolation isolation, WaitPolicy policy) {}

    final Asker by;
    final ModelRow row;

    /** The version that the statement's snapshot sees. */
    final Version scanned;

    RowLockMode mode;

    /** Whether, at any moment of the request, another session had or wanted the row in a way that could hold it up. */
    boolean contended;

    /** Whether its transaction had never asked for the row. One that may hold a lock on it need not queue. */
    final boolean isNewcomer;

    /** Whether the scanned version had lockers when this came, and its own transaction was not among them. */
    final boolean isLockedByOthersOnly;

    /** Those that had gone to sleep for the same version when this one came. */
    final List<Request> ahead;

    /** The other requests for the row that were open at some moment of this one. */
    final List<Request> overlapped;

    /** The claims that it has added to those of its transaction. */
    final List<Claim> claims = new ArrayList<>();

    /** The sessions that held it up until they rolled back a savepoint, and whose whole transaction it may still await. */
    final BitSet awaitsTopOf = new BitSet();

    int sleeps;

    /** The session that came later, slept too, and got the version first. */
    @Nullable
    String overtakenBy;

    @Nullable
    Version tested;

    boolean passed;

    /** The version on which SET was last evaluated. */
    @Nullable
    Version assignedFrom;

    /** Whether the headers show a lock of its transaction on a later version than it asked for. */
    boolean leftLock;

    /** The version from which the new row was made. */
    @Nullable
    Version formedFrom;

    boolean leavesPartition;

    @Nullable
    Version written;

    Request(Asker by, Version scanned, RowLockMode mode) {
        this.by = by;
        this.row = scanned.row;
        this.scanned = scanned;
        this.mode = mode;
        overlapped = new ArrayList<>(row.pending);
        isNewcomer = row.claims.stream().noneMatch(claim -> claim.session == by.session && !claim.ended);
        List<Claim> locks =
                row.claims.stream().filter(claim -> claim.locks(scanned)).toList();
        isLockedByOthersOnly = !locks.isEmpty() && locks.stream().noneMatch(claim -> claim.session == by.session);
        ahead = row.pending.stream()
                .filter(other -> other.scanned == scanned && other.isInLine())
                .toList();
    }

    /** Whether PostgreSQL would have it hold the tuple lock, or wait for that. A key-share locker often does neither. */
    boolean isInLine() {
        return sleeps > 0 && isNewcomer && mode != RowLockMode.KEY_SHARE;
    }

    /** Whether a key-share locker may have been stopped at the scan's version or a later one. */
    boolean metExclusive() {
        return scanned.index <= row.exclusiveUpTo;
    }

    int session() {
        return by.session;
    }

    boolean isRepeatableRead() {
        return by.isolation == Isolation.REPEATABLE_READ;
    }
}
