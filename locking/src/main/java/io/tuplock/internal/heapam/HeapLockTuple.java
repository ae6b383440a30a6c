package io.tuplock.internal.heapam;

import static io.tuplock.internal.tuple.Infomask.HOT_UPDATED;
import static io.tuplock.internal.tuple.Infomask.KEYS_UPDATED;
import static io.tuplock.internal.tuple.Infomask.XMAX_LOCK_ONLY;

import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.BufferAccess;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.internal.table.PostgresBug;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.Infomask;
import io.tuplock.internal.tuple.TupleSlot;
import io.tuplock.internal.visibility.Visibility;
import io.tuplock.model.Counter;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.TmResult;
import io.tuplock.model.WaitPolicy;

/**
 * Mirrors heap_lock_tuple: puts this transaction in a version's xmax, as a locker.
 *
 * <p>If xmax names nobody who matters, that takes one page lock. Otherwise the call notes the holders and unlocks the
 * page, since it may have to read a multixact, visit other pages or sleep. The first of these that applies decides:
 *
 * <pre>
 * I hold this mode, or a stronger one            nothing to do
 * I want key share, and no key is claimed        shareKey: pass anybody, even an updater
 * I want share, and all are lockers who share    joinSharers
 * no holder conflicts with me                    joinHolders
 * an update or a delete has committed            fail
 * else                                           outwaitHolders
 * </pre>
 *
 * Each of those steps decides by what was noted, locks the page again, and checks that its reason still holds. If it
 * does not, the call starts over. Only the last step queues, so a stream of compatible lockers can starve a writer.
 */
public final class HeapLockTuple {
    /** What a step returns when the header has changed under it. */
    private static final TmResult LOOK_AGAIN = TmResult.BEING_MODIFIED;

    private final HeapCall call;
    private final HeapSession session;
    private final BufferAccess buffers;
    private final Visibility visibility;
    private final HeapTuple tuple;
    private final XactWait xactWait;
    private final Holders holders;
    private final Successors successors;
    private final NewXmax newXmax;

    // The request.
    private RowLockMode mode = RowLockMode.EXCLUSIVE;
    private WaitPolicy policy = WaitPolicy.WAIT;
    private LockIntent intent = LockIntent.WRITE;

    HeapLockTuple(HeapCall call, XactWait xactWait) {
        this.call = call;
        this.xactWait = xactWait;
        session = call.session;
        buffers = session.buffers();
        visibility = session.visibility();
        tuple = call.tuple;
        holders = new Holders(session);
        successors = new Successors(session, xactWait);
        newXmax = new NewXmax(session);
    }

    public TmResult lock(
            Relation relation,
            long tid,
            int commandId,
            RowLockMode mode,
            WaitPolicy policy,
            LockIntent intent,
            TupleSlot slot,
            Failure failure) {
        this.mode = mode;
        this.policy = policy;
        this.intent = intent;
        session.tally().count(Counter.HEAP_LOCK_TUPLE, relation.id(), tid);
        Buffer buffer = call.open(relation, tid);
        TmResult result = visibility.update(tuple, commandId);
        if (hasHolders(result)) {
            noteHoldersAndUnlock(buffer);
            // Only I can add to my own locks, so these two answers hold for the whole call.
            if (holders.includeMe(mode)) {
                session.proc().charge(Step.LOCK_FINDS_UPDATED);
                slot.storePinned(tuple, buffer);
                return TmResult.OK;
            }
            boolean upgrading = holders.isMultiWithMe();
            result = getPastHolders(relation, buffer, result, upgrading);
            while (result == LOOK_AGAIN) {
                result = visibility.update(tuple, commandId);
                if (hasHolders(result)) {
                    noteHoldersAndUnlock(buffer);
                    result = getPastHolders(relation, buffer, result, upgrading);
                }
            }
        }
        assert buffers.isLockedExclusively(buffer);
        if (result != TmResult.OK) {
            session.proc().charge(Step.LOCK_FINDS_UPDATED);
            call.fail(result, mode, failure);
            call.close(buffer);
            return result;
        }
        stamp();
        session.logChange(relation, buffer);
        buffers.addPin(buffer);
        call.close(buffer);
        slot.storePinned(tuple, buffer);
        return TmResult.OK;
    }

    /** An updater that has committed counts too: a key-share locker can still get past it, to its new version. */
    private static boolean hasHolders(TmResult found) {
        return found == TmResult.BEING_MODIFIED || found == TmResult.UPDATED || found == TmResult.DELETED;
    }

    private void noteHoldersAndUnlock(Buffer buffer) {
        holders.note(tuple);
        buffers.unlock(buffer);
    }

    /**
     * Entry: the page is unlocked. Return: it is locked exclusively. OK means that the version may be stamped.
     *
     * @param upgrading whether this transaction is one of several holders, in a weaker mode
     */
    private TmResult getPastHolders(Relation relation, Buffer buffer, TmResult found, boolean upgrading) {
        assert !buffers.holdsAnyLock();
        // KEYS_UPDATED marks a delete, a change of key and FOR UPDATE: all that key share conflicts with.
        if (mode == RowLockMode.KEY_SHARE && !holders.has(KEYS_UPDATED)) {
            return shareKey(relation, buffer);
        }
        if (mode == RowLockMode.SHARE && onlyLocksToShare(holders.bits())) {
            return joinSharers(buffer);
        }
        // A lone holder that does not conflict is a key-share locker, or this transaction upgrading its lock. Only
        // no-key exclusive looks into a multixact: its bits have answered for the weaker modes, and exclusive
        // conflicts with every other member.
        if ((mode == RowLockMode.NO_KEY_EXCLUSIVE || !holders.isMulti()) && !holders.conflictWith(mode)) {
            return joinHolders(buffer);
        }
        if (found != TmResult.BEING_MODIFIED) {
            buffers.lockExclusive(buffer); // The second page lock of a visit that only learns what heap_update knew.
            return found;
        }
        return outwaitHolders(relation, buffer, upgrading);
    }

    /**
     * No key is changing, so even an updater, running or committed, is no obstacle. But its versions must get the lock
     * too: once it commits they are the row, and could be deleted under a lock that stayed behind.
     */
    private TmResult shareKey(Relation relation, Buffer buffer) {
        TmResult result = lockSuccessors(relation);
        buffers.lockExclusive(buffer);
        if (result != TmResult.OK) {
            return result;
        }
        // Other lockers may come and go, but two changes matter. Somebody may have claimed the key, if only by FOR
        // UPDATE. Or there may be a successor that is not locked yet: a first one, or one in place of an update that
        // aborted. PostgreSQL misses FOR UPDATE, and the replaced update.
        boolean keyClaimed = tuple.has(KEYS_UPDATED)
                && !(session.storage().has(PostgresBug.UPGRADE_UNSEEN) && visibility.isOnlyLocked(tuple));
        boolean newUpdate = holders.has(XMAX_LOCK_ONLY)
                || (hasAnotherUpdater() && !session.storage().has(PostgresBug.REPLACED_UPDATE));
        return keyClaimed || (newUpdate && !visibility.isOnlyLocked(tuple)) ? LOOK_AGAIN : TmResult.OK;
    }

    /** The ctid cannot tell: the new version may have been put on the line from which the aborted one was pruned. */
    private boolean hasAnotherUpdater() {
        return holders.changedIn(tuple)
                && tuple.hasUpdater()
                && visibility.updater(tuple) != holders.members().updater();
    }

    /** It does not matter who the sharers are by now, so more of them cannot make this call start over. */
    private TmResult joinSharers(Buffer buffer) {
        buffers.lockExclusive(buffer);
        return onlyLocksToShare(tuple.bits()) ? TmResult.OK : LOOK_AGAIN;
    }

    private static boolean onlyLocksToShare(int bits) {
        return Infomask.has(bits, XMAX_LOCK_ONLY) && !Infomask.lockMode(bits).conflictsWith(RowLockMode.SHARE);
    }

    /** These very holders were found harmless, so any change of xmax voids the answer. */
    private TmResult joinHolders(Buffer buffer) {
        buffers.lockExclusive(buffer);
        return holders.changedIn(tuple) ? LOOK_AGAIN : TmResult.OK;
    }

    private TmResult outwaitHolders(Relation relation, Buffer buffer, boolean upgrading) {
        // Whoever has the tuple lock may be waiting for my weaker lock, so an upgrade that queued would deadlock.
        boolean myTurn = upgrading || call.takeTurn(mode, intent, policy);
        boolean ended = myTurn
                && xactWait.awaitHolders(holders, mode, policy, relation, XactWait.Purpose.LOCK)
                        != XactWait.Ending.WOULD_BLOCK;
        if (!ended) {
            XactWait.failIfNowait(policy, relation);
            buffers.lockExclusive(buffer);
            return TmResult.WOULD_BLOCK;
        }
        // Before the page is locked again, because the successors may be on other pages, and may have to be waited for.
        TmResult result = lockSuccessors(relation);
        buffers.lockExclusive(buffer);
        if (result != TmResult.OK) {
            return result;
        }
        if (holders.changedIn(tuple)) {
            return LOOK_AGAIN;
        }
        holders.hintOutcomeIn(tuple);
        // A locker that has ended, or an updater that aborted, leaves the version as it was.
        return visibility.isOnlyLocked(tuple) ? TmResult.OK : Visibility.gone(tuple);
    }

    private TmResult lockSuccessors(Relation relation) {
        return intent == LockIntent.HOLD && holders.hasSuccessor()
                ? successors.lock(relation, holders.ctid(), holders.members().updater(), mode)
                : TmResult.OK;
    }

    private void stamp() {
        session.proc().charge(Step.LOCK_ROW);
        newXmax.addLocker(tuple, mode).writeTo(tuple);
        assert mode == RowLockMode.KEY_SHARE || tuple.has(XMAX_LOCK_ONLY) : "only key share gets past an updater";
        if (tuple.has(XMAX_LOCK_ONLY)) {
            // Cuts off the version of an update that aborted. Beside a live updater, ctid still leads to its version.
            tuple.setFlag(HOT_UPDATED, false);
            tuple.setCtid(tuple.tid());
        }
    }
}
