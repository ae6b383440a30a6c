package io.tuplock.internal.heapam;

import static io.tuplock.internal.tuple.Infomask.KEYS_UPDATED;
import static io.tuplock.internal.tuple.Infomask.XMAX_COMMITTED;
import static io.tuplock.internal.tuple.Infomask.XMAX_INVALID;
import static io.tuplock.internal.tuple.Infomask.XMAX_IS_MULTI;
import static io.tuplock.internal.tuple.Infomask.XMAX_LOCK_ONLY;

import io.tuplock.internal.multixact.MemberStatus;
import io.tuplock.internal.multixact.Members;
import io.tuplock.internal.multixact.MultiXacts;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.internal.tuple.Infomask;
import io.tuplock.internal.tuple.TupleHeader;
import io.tuplock.internal.xact.Transaction;
import io.tuplock.internal.xact.Xid;
import io.tuplock.model.RowLockMode;

/** An xmax and its bits, worked out under the exclusive page lock and then written. */
final class NewXmax {
    private final Transaction transaction;
    private final MultiXacts multiXacts;
    private final Members members = new Members();
    private int xmax;
    private int bits;

    NewXmax(HeapSession session) {
        transaction = session.transaction();
        multiXacts = session.multiXacts();
    }

    /** Adds this (sub)transaction's claim to those on a version that still matter. Mirrors compute_new_xmax_infomask. */
    NewXmax add(TupleHeader tuple, RowLockMode mode, boolean isUpdate) {
        int me = transaction.currentXid();
        int old = tuple.rawXmax();
        if (tuple.has(XMAX_INVALID)) {
            return alone(me, mode, isUpdate);
        }
        MemberStatus mine = MemberStatus.of(mode, isUpdate);
        if (tuple.xmaxIsMulti()) {
            boolean matters = multiXacts.anyRunning(old)
                    || (tuple.hasUpdater() && transaction.didCommit(multiXacts.updater(old)));
            return matters ? multi(multiXacts.expand(old, me, mine)) : alone(me, mode, isUpdate);
        }
        RowLockMode oldMode = Infomask.lockMode(tuple.bits());
        // Only the very same xid is replaced. A parent's lock must survive the rollback of its child.
        if (old == me) {
            return alone(me, mode.isAtLeast(oldMode) ? mode : oldMode, isUpdate);
        }
        boolean matters = tuple.has(XMAX_COMMITTED)
                || transaction.isRunning(old)
                || (tuple.hasUpdater() && transaction.didCommit(old));
        return matters
                ? multi(multiXacts.create(old, MemberStatus.of(oldMode, tuple.hasUpdater()), me, mine))
                : alone(me, mode, isUpdate);
    }

    /**
     * The xmax that a new version inherits, so that key-share locks follow the row. Whoever is still in the old xmax got
     * past the updater, so a single xid is given the key-share bits, whatever it really holds.
     */
    NewXmax carriedOver(TupleHeader old, boolean holdersRemain) {
        if (old.has(XMAX_INVALID) || !holdersRemain) {
            return set(Xid.NONE, XMAX_INVALID);
        }
        return old.xmaxIsMulti() ? multi(old.rawXmax()) : alone(old.rawXmax(), RowLockMode.KEY_SHARE, false);
    }

    void writeTo(TupleHeader tuple) {
        tuple.setXmax(xmax, bits);
    }

    private NewXmax alone(int xid, RowLockMode mode, boolean isUpdate) {
        int lockBits = Infomask.lockBits(mode);
        return set(xid, isUpdate ? lockBits & KEYS_UPDATED : lockBits | XMAX_LOCK_ONLY);
    }

    /** Mirrors GetMultiXactIdHintBits. */
    private NewXmax multi(int id) {
        multiXacts.read(id, members);
        RowLockMode strongest = RowLockMode.KEY_SHARE;
        for (int i = 0; i < members.size(); i++) {
            RowLockMode mode = members.status(i).mode();
            strongest = mode.isAtLeast(strongest) ? mode : strongest;
        }
        int lockOnly = members.updater() == Xid.NONE ? XMAX_LOCK_ONLY : 0;
        return set(id, XMAX_IS_MULTI | Infomask.lockBits(strongest) | lockOnly);
    }

    private NewXmax set(int xmax, int bits) {
        this.xmax = xmax;
        this.bits = bits;
        return this;
    }
}
