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

/**
 * An xmax and its bits, worked out under the exclusive page lock and then written.
 *
 * <p>There is one xmax for all who have a claim on a version, so a new claim must not wipe out one that still matters.
 * A lock matters while its transaction runs. An update matters unless it aborted, since xmax is also the only record
 * that the version is dead. If no old claim matters, the new xid stands alone. Otherwise they share a multixact.
 */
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

    NewXmax addLocker(TupleHeader tuple, RowLockMode mode) {
        return add(tuple, MemberStatus.of(mode, false));
    }

    /** A delete counts as an update. */
    NewXmax addUpdater(TupleHeader tuple, RowLockMode mode) {
        return add(tuple, MemberStatus.of(mode, true));
    }

    /**
     * The xmax that a new version inherits, so that key-share locks follow the row. Whoever is still in the old xmax got
     * past the updater, so a single xid is given the key-share bits, whatever it really holds. A multixact is taken as it is, even with an updater that aborted.
     */
    NewXmax carriedOver(TupleHeader old) {
        if (old.has(XMAX_INVALID)) {
            return nobody();
        }
        return old.xmaxIsMulti() ? multi(old.rawXmax()) : alone(old.rawXmax(), RowLockMode.KEY_SHARE, false);
    }

    NewXmax nobody() {
        return set(Xid.NONE, XMAX_INVALID);
    }

    void writeTo(TupleHeader tuple) {
        tuple.setXmax(xmax, bits);
        assert Holders.isWellFormed(tuple) : "wrote xmax " + xmax + " with bits " + Integer.toHexString(bits);
    }

    /** Mirrors compute_new_xmax_infomask. The caller has waited for every claim that conflicts with this one. */
    private NewXmax add(TupleHeader tuple, MemberStatus mine) {
        multiXacts.beforeXmax();
        int me = transaction.currentXid();
        int old = tuple.rawXmax();
        RowLockMode mode = mine.mode();
        if (tuple.has(XMAX_INVALID)) {
            return alone(me, mode, mine.isUpdate());
        }
        if (tuple.xmaxIsMulti()) {
            // A multixact never changes, since waiters compare ids. Expanding makes a new one, less those who ended.
            boolean matters = multiXacts.anyRunning(old)
                    || (tuple.hasUpdater() && transaction.didCommit(multiXacts.updater(old)));
            return matters ? multi(multiXacts.expand(old, me, mine)) : alone(me, mode, mine.isUpdate());
        }
        RowLockMode oldMode = Infomask.lockMode(tuple.bits());
        // Only the very same xid is replaced. A parent's lock must survive the rollback of its child. The stronger
        // mode is kept: after FOR UPDATE, an update that changes no key must still keep key-share lockers out.
        if (old == me) {
            assert !tuple.hasUpdater() : "claiming a version that this transaction has replaced";
            return alone(me, mode.isAtLeast(oldMode) ? mode : oldMode, mine.isUpdate());
        }
        // Running is asked before committed. The other way round, a commit in between would look like an abort.
        boolean matters = tuple.has(XMAX_COMMITTED)
                || transaction.isRunning(old)
                || (tuple.hasUpdater() && transaction.didCommit(old));
        assert !(matters && tuple.hasUpdater() && mine.isUpdate()) : "a second updater of one version";
        return matters
                ? multi(multiXacts.create(old, MemberStatus.of(oldMode, tuple.hasUpdater()), me, mine))
                : alone(me, mode, mine.isUpdate());
    }

    /** A lone updater gets no lock bits. Its mode is told by KEYS_UPDATED alone. */
    private NewXmax alone(int xid, RowLockMode mode, boolean isUpdate) {
        int lockBits = Infomask.lockBits(mode);
        return set(xid, isUpdate ? lockBits & KEYS_UPDATED : lockBits | XMAX_LOCK_ONLY);
    }

    /**
     * Mirrors GetMultiXactIdHintBits. The bits give the strongest mode and whether anyone updates, which is all that
     * most visitors need to know, and saves them from reading the members.
     */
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
