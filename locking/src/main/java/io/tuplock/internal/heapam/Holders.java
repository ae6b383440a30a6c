package io.tuplock.internal.heapam;

import io.tuplock.internal.multixact.MemberStatus;
import io.tuplock.internal.multixact.Members;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tuple.Infomask;
import io.tuplock.internal.tuple.TupleHeader;
import io.tuplock.internal.xact.Transaction;
import io.tuplock.model.Counter;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.WaitPolicy;

/** Who held a version when its page was last locked. A single xmax is treated as a list of one member. */
final class Holders {
    private final HeapSession session;
    private final Transaction transaction;
    private final XactWait xactWait;
    private final Members members = new Members();
    private boolean membersRead;
    private int xmax;
    private int bits;
    private long tid;
    private boolean anyRemain;
    private long ctid;

    Holders(HeapSession session, XactWait xactWait) {
        this.session = session;
        this.transaction = session.transaction();
        this.xactWait = xactWait;
    }

    /** Needs the page lock, and a valid xmax. */
    void note(TupleHeader tuple) {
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

    RowLockMode strongestMode() {
        return Infomask.lockMode(bits);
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
                members.add(xmax, MemberStatus.of(strongestMode(), !has(Infomask.XMAX_LOCK_ONLY)));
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
     * Whether a request in this mode has to go through {@link #await}. For a single xmax its mode decides. In a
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

    /** Waits for each conflicting holder in turn. Returns false if SKIP LOCKED would have to wait. */
    boolean await(RowLockMode mode, WaitPolicy policy, Relation relation, XactWait.Purpose purpose) {
        if (isMulti() && policy == WaitPolicy.WAIT) {
            session.tally().count(Counter.MULTIXACT_WAIT, relation.id(), tid);
        }
        anyRemain = false;
        for (int i = 0; i < members().size(); i++) {
            if (isMulti() && !isInTheWay(i, mode)) {
                anyRemain |= purpose == XactWait.Purpose.UPDATE && transaction.isRunning(members.xid(i));
            } else if (!xactWait.await(members.xid(i), policy, relation, tid, purpose)) {
                return false;
            }
        }
        return true;
    }

    /**
     * After an update's {@link #await}: whether it passed this transaction, or a running holder that was not in its
     * way. As in MultiXactIdWait, one that was running when it was passed counts even if it has ended since.
     */
    boolean anyRemain() {
        return anyRemain;
    }

    private boolean isInTheWay(int member, RowLockMode mode) {
        return members.status(member).mode().conflictsWith(mode) && !transaction.isMine(members.xid(member));
    }
}
