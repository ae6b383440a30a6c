package io.tuplock.internal.heapam;

import io.tuplock.internal.heapam.XactWait.Purpose;
import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.BufferAccess;
import io.tuplock.internal.page.Page;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.internal.table.PostgresBug;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.Infomask;
import io.tuplock.internal.visibility.Visibility;
import io.tuplock.internal.xact.Xid;
import io.tuplock.model.Counter;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TmResult;
import io.tuplock.model.TuplockException;
import io.tuplock.model.WaitPolicy;

/** Mirrors heap_update and heap_delete, which wait for a version in the same way and differ in what they then write. */
public final class HeapWrite {
    /** How the wait for a version ended. */
    private enum Way {
        /** It may be written, and everyone in its xmax has ended. */
        CLEAR,
        /** It may be written, but xmax may name lockers who were not in the way, and whose locks still count. */
        PAST_LOCKERS,
        /** It may not be written, and the {@link Failure} says why. */
        SHUT
    }

    private static final int TOAST_TUPLE_THRESHOLD = 2032;

    private final HeapCall call;
    /** The cache lines of the page's header, a line pointer and the version. */
    private static final int LINES_OF_A_NEW_VERSION = 3;

    private final HeapSession session;
    private final BufferAccess buffers;
    private final Visibility visibility;
    private final XactWait xactWait;
    private final PagePolicies pages;
    private final VariantEvents events;
    private final Holders holders;
    /** The version that is being replaced or deleted. */
    private final HeapTuple old;

    /** Worked out before the page may have to be unlocked, and written last. */
    private final NewXmax oldVersionXmax;

    private final NewXmax newXmax;

    HeapWrite(HeapCall call, XactWait xactWait, PagePolicies pages, VariantEvents events) {
        this.call = call;
        this.xactWait = xactWait;
        this.pages = pages;
        this.events = events;
        session = call.session;
        buffers = session.buffers();
        visibility = session.visibility();
        old = call.tuple;
        holders = new Holders(session);
        oldVersionXmax = new NewXmax(session);
        newXmax = new NewXmax(session);
    }

    /** On OK the replacement has its header and TID, and needs index entries unless it is heap-only. */
    public TmResult update(Relation relation, long tid, HeapTuple replacement, int commandId, Failure failure) {
        session.tally().count(Counter.HEAP_UPDATE, relation.id(), tid);
        int xid = session.transaction().currentXid();
        Buffer buffer = call.open(relation, tid);
        // An update that leaves the keys alone takes the weaker lock, so that foreign key checks need not wait for it.
        boolean keepsIndexed = !relation.changesIndexedColumn(old, replacement);
        RowLockMode mode = keepsIndexed || !relation.changesKey(old, replacement)
                ? RowLockMode.NO_KEY_EXCLUSIVE
                : RowLockMode.EXCLUSIVE;
        Way way = awaitVersion(relation, buffer, commandId, mode, Purpose.UPDATE, failure);
        if (way != Way.SHUT) {
            session.proc().charge(Step.UPDATE_ROW);
            replacement.setXmin(xid);
            replacement.setCommandId(commandId, false);
            replacement.setFlag(Infomask.UPDATED, true);
            computeXmaxes(replacement, mode, way);
            visibility.setCmax(old, commandId);
            int first = pages.firstChoice(relation, buffer, replacement.length());
            boolean stays = first == buffer.block()
                    && PagePolicies.fits(buffer, replacement.length())
                    && !unlocksToToast(replacement);
            Buffer target = stays ? buffer : findRoom(relation, buffer, replacement, mode, first);
            link(relation, buffer, target, replacement, keepsIndexed && target == buffer);
            events.updated();
            if (target != buffer) {
                buffers.unlock(target);
            }
            if (!stays) {
                buffers.unpin(target);
            }
        }
        call.close(buffer);
        return way == Way.SHUT ? failure.result : TmResult.OK;
    }

    public TmResult delete(Relation relation, long tid, int commandId, boolean movesPartition, Failure failure) {
        session.tally().count(Counter.HEAP_DELETE, relation.id(), tid);
        int xid = session.transaction().currentXid();
        Buffer buffer = call.open(relation, tid);
        Way way = awaitVersion(relation, buffer, commandId, RowLockMode.EXCLUSIVE, Purpose.DELETE, failure);
        if (way != Way.SHUT) {
            session.proc().charge(Step.DELETE_ROW);
            newXmax.addUpdater(old, RowLockMode.EXCLUSIVE).writeTo(old);
            visibility.setCmax(old, commandId);
            old.setFlag(Infomask.HOT_UPDATED, false);
            old.setCtid(movesPartition ? Tid.MOVED_PARTITIONS : tid);
            markPrunable(buffer.page(), xid);
            session.logChange(relation, buffer);
            session.tally().count(Counter.ROWS_DELETED, relation.id(), tid);
        }
        call.close(buffer);
        return way == Way.SHUT ? failure.result : TmResult.OK;
    }

    /** Notes that a version on this page will be garbage once {@code xid} commits. */
    static void markPrunable(Page page, int xid) {
        page.setPruneXid(Xid.older(page.pruneXid(), xid));
        page.setFlag(Page.ALL_VISIBLE, false);
    }

    /** Entry and return: the page is pinned and locked exclusively. In between it may have been unlocked. */
    private Way awaitVersion(
            Relation relation, Buffer buffer, int commandId, RowLockMode mode, Purpose purpose, Failure failure) {
        for (boolean waited = false; ; waited = true) {
            assert buffers.isLockedExclusively(buffer);
            Way way = Way.PAST_LOCKERS;
            TmResult result = visibility.update(old, commandId);
            if (result == TmResult.INVISIBLE) {
                String verb = purpose == Purpose.UPDATE ? "update" : "delete";
                throw new TuplockException(
                        SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "attempted to " + verb + " invisible tuple");
            }
            if (result == TmResult.BEING_MODIFIED) {
                holders.note(old);
                if (holders.conflictWith(mode) && !overlooksHolders()) {
                    chargeLook(waited);
                    waited = true;
                    way = outwaitHolders(relation, buffer, mode, purpose);
                    if (holders.changedIn(old)) {
                        continue; // Somebody got in while the page was unlocked, and may be in the way in turn.
                    }
                    holders.hintOutcomeIn(old);
                }
                result = visibility.isOnlyLocked(old) ? TmResult.OK : Visibility.gone(old);
            }
            if (result == TmResult.OK) {
                return way;
            }
            chargeLook(waited);
            call.fail(result, mode, failure);
            if (result == TmResult.UPDATED) {
                session.tally().count(Counter.TM_UPDATED, relation.id(), old.tid());
            }
            return Way.SHUT;
        }
    }

    /** Two ways in which PostgreSQL 9.3 lost sight of a key-share locker. */
    private boolean overlooksHolders() {
        if (session.storage().has(PostgresBug.CARRIED_LOCK_IGNORED)
                && session.transaction().isMine(old.rawXmin())) {
            return true;
        }
        return session.storage().has(PostgresBug.MULTIXACT_FORGOTTEN)
                && old.hasUpdater()
                && visibility.isOnlyLocked(old);
    }

    /** PostgreSQL unlocks the page to toast a long row, too. Without toasting, that matters only to one of its bugs. */
    private boolean unlocksToToast(HeapTuple replacement) {
        return replacement.length() > TOAST_TUPLE_THRESHOLD && session.storage().has(PostgresBug.LOCKER_OVERWRITTEN);
    }

    /** Sleeps until the holders in the way have ended. Every earlier read of the header is stale afterwards. */
    private Way outwaitHolders(Relation relation, Buffer buffer, RowLockMode mode, Purpose purpose) {
        buffers.unlock(buffer); // The holders may need this page before they can end.
        if (!holders.isMultiWithMe()) {
            call.takeTurn(mode, LockIntent.WRITE, WaitPolicy.WAIT);
        }
        XactWait.Ending ending = xactWait.awaitHolders(holders, mode, WaitPolicy.WAIT, relation, purpose);
        buffers.lockExclusive(buffer);
        return ending == XactWait.Ending.OTHERS_REMAIN ? Way.PAST_LOCKERS : Way.CLEAR;
    }

    /** A call that cannot write at once pays once for finding that out. */
    private void chargeLook(boolean alreadyPaid) {
        if (!alreadyPaid) {
            session.proc().charge(Step.UPDATE_FINDS_UPDATED);
        }
    }

    private void computeXmaxes(HeapTuple replacement, RowLockMode mode, Way way) {
        oldVersionXmax.addUpdater(old, mode);
        (way == Way.PAST_LOCKERS ? newXmax.carriedOver(old) : newXmax.nobody()).writeTo(replacement);
    }

    /**
     * Unlocks the page to choose another, since two pages are locked lower block first. A row lock on the old version
     * keeps other writers out meanwhile. Returns with both pages locked, and a new pin on the one chosen.
     */
    private Buffer findRoom(Relation relation, Buffer buffer, HeapTuple replacement, RowLockMode mode, int first) {
        boolean full = !PagePolicies.fits(buffer, replacement.length());
        newXmax.addLocker(old, mode).writeTo(old);
        old.setFlag(Infomask.HOT_UPDATED, false);
        old.setCtid(old.tid());
        session.logChange(relation, buffer);
        holders.note(old);
        buffers.unlock(buffer);
        Buffer target = session.pageChooser().lockPageWithRoom(relation, replacement.length(), buffer, first);
        if (holders.changedIn(old) && !session.storage().has(PostgresBug.LOCKER_OVERWRITTEN)) {
            // A key-share locker joined meanwhile. PostgreSQL writes the xmax from before, which drops that lock.
            computeXmaxes(replacement, mode, Way.PAST_LOCKERS);
        }
        if (full && target != buffer) {
            buffer.page().setFlag(Page.PAGE_FULL, true);
        }
        return target;
    }

    /** Stores the new version and points the old one at it. Nobody sees one without the other. */
    private void link(Relation relation, Buffer buffer, Buffer target, HeapTuple replacement, boolean hot) {
        assert buffers.isLockedExclusively(buffer) && buffers.isLockedExclusively(target);
        replacement.setFlag(Infomask.ONLY_TUPLE, hot);
        replacement.placeOn(target);
        oldVersionXmax.writeTo(old);
        old.setFlag(Infomask.HOT_UPDATED, hot);
        old.setCtid(replacement.tid());
        assert old.hasUpdater() : "the old version was only locked";
        markPrunable(buffer.page(), replacement.rawXmin());
        session.logChange(relation, buffer);
        target.markDirty(LINES_OF_A_NEW_VERSION);
        target.page().setLogPosition(buffer.page().logPosition()); // One record covers both pages.
        session.tally().count(Counter.ROWS_UPDATED, relation.id(), old.tid());
        session.tally().add(Counter.ROWS_HOT_UPDATED, hot ? 1 : 0);
    }
}
