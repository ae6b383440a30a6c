package io.tuplock.internal.heapam;

import io.tuplock.internal.multixact.MemberStatus;
import io.tuplock.internal.multixact.Members;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.internal.tuple.Infomask;
import io.tuplock.internal.tuple.TupleHeader;
import io.tuplock.internal.xact.Transaction;
import io.tuplock.internal.xact.Xid;
import io.tuplock.model.RowLockMode;

/** Who held a version when its page was last locked. A single xmax is treated as a list of one member. */
final class Holders {
    private final HeapSession session;
    private final Transaction transaction;
    private final Members members = new Members();
    private boolean membersRead;
    private int xmax;
    private int bits;
    private long tid;
    private long ctid;

    Holders(HeapSession session) {
        this.session = session;
        this.transaction = session.transaction();
    }

    /** Needs the page lock, and a valid xmax. */
    void note(TupleHeader tuple) {
        assert isWellFormed(tuple) : "read xmax " + tuple.rawXmax() + " with bits " + Integer.toHexString(tuple.bits());
        xmax = tuple.rawXmax();
        bits = tuple.bits();
        tid = tuple.tid();
        ctid = tuple.ctid();
        membersRead = false;
    }

    /** Whether somebody else has written xmax since {@link #note}. */
    boolean changedIn(TupleHeader tuple) {
        return tuple.rawXmax() != xmax || Infomask.has(tuple.bits() ^ bits, Infomask.XMAX_IDENTITY);
    }

    boolean isMulti() {
        return has(Infomask.XMAX_IS_MULTI);
    }

    boolean has(int anyOf) {
        return Infomask.has(bits, anyOf);
    }

    int bits() {
        return bits;
    }

    long tid() {
        return tid;
    }

    long ctid() {
        return ctid;
    }

    /** Whether an update, not a delete, has made a later version. */
    boolean hasSuccessor() {
        return !has(Infomask.XMAX_LOCK_ONLY) && ctid != tid;
    }

    Members members() {
        if (!membersRead) {
            membersRead = true;
            if (isMulti()) {
                session.multiXacts().read(xmax, members);
            } else {
                members.clear();
                members.add(xmax, MemberStatus.of(Infomask.lockMode(bits), !has(Infomask.XMAX_LOCK_ONLY)));
            }
        }
        return members;
    }

    /** Whether this transaction is a holder, in at least this mode. */
    boolean includeMe(RowLockMode atLeast) {
        for (int i = 0; i < members().size(); i++) {
            if (members.status(i).mode().isAtLeast(atLeast) && transaction.isMine(members.xid(i))) {
                return true;
            }
        }
        return false;
    }

    /** A member must not queue behind those who wait for it, so it goes without the tuple lock. */
    boolean isMultiWithMe() {
        return isMulti() && includeMe(RowLockMode.KEY_SHARE);
    }

    /**
     * Whether a request in this mode has to wait for them. For a single xmax its mode decides. In a
     * multixact ended lockers do not count, but a committed updater does, as in DoesMultiXactIdConflict.
     */
    boolean conflictWith(RowLockMode mode) {
        for (int i = 0; i < members().size(); i++) {
            int xid = members.xid(i);
            if (isInTheWay(i, mode)
                    && (!isMulti()
                            || transaction.isRunning(xid)
                            || (members.status(i).isUpdate() && transaction.didCommit(xid)))) {
                return true;
            }
        }
        return false;
    }

    /** Whether a member keeps out a request in this mode, for as long as it runs. */
    boolean isInTheWay(int member, RowLockMode mode) {
        return members.status(member).mode().conflictsWith(mode) && !transaction.isMine(members.xid(member));
    }

    /**
     * After a wait, records how a single holder ended: an abort has to be hinted before the version is judged again.
     * A multixact gets no hint, since members that were not waited for may still run.
     */
    void hintOutcomeIn(TupleHeader tuple) {
        assert !changedIn(tuple);
        if (!isMulti()) {
            session.visibility().settleXmax(tuple);
        }
    }

    /** Whether xmax and its bits can be true together. It is asserted where they are written, and where they are read. */
    static boolean isWellFormed(TupleHeader tuple) {
        boolean lockHasMode = !tuple.has(Infomask.XMAX_LOCK_ONLY) || tuple.has(Infomask.XMAX_SHR_LOCK);
        boolean onlyLoneUpdaterCommitted =
                !tuple.has(Infomask.XMAX_COMMITTED) || !tuple.has(Infomask.XMAX_LOCK_ONLY | Infomask.XMAX_IS_MULTI);
        return tuple.has(Infomask.XMAX_INVALID)
                || (tuple.rawXmax() != Xid.NONE && lockHasMode && onlyLoneUpdaterCommitted);
    }
}
