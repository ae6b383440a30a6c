package io.tuplock.internal.heapam;

import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.Page;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.Infomask;
import io.tuplock.model.Counter;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.TmResult;

/** Mirrors heap_update. */
final class HeapUpdate {
    private final HeapCall call;
    private final HeapSession session;
    private final WriteWait wait;
    /** Worked out before any page lock is dropped, and written last. */
    private final NewXmax oldVersionXmax;

    private RowLockMode mode = RowLockMode.NO_KEY_EXCLUSIVE;

    HeapUpdate(HeapCall call, WriteWait wait) {
        this.call = call;
        this.session = call.session;
        this.wait = wait;
        this.oldVersionXmax = new NewXmax(session);
    }

    RowLockMode mode() {
        return mode;
    }

    TmResult update(Relation relation, long tid, HeapTuple replacement, int commandId) {
        session.tally().count(Counter.HEAP_UPDATE, relation.id(), tid);
        int xid = session.transaction().currentXid();
        Buffer buffer = call.open(relation, tid);
        mode = relation.changesKey(call.tuple, replacement) ? RowLockMode.EXCLUSIVE : RowLockMode.NO_KEY_EXCLUSIVE;
        TmResult result = wait.await(relation, buffer, commandId, mode, XactWait.Purpose.UPDATE);
        if (result == TmResult.OK) {
            session.proc().charge(Step.UPDATE_ROW);
            replacement.setXmin(xid);
            replacement.setCommandId(commandId, false);
            replacement.setFlag(Infomask.UPDATED, true);
            computeXmaxes(replacement, wait.holdersRemain());
            session.visibility().setCmax(call.tuple, commandId);
            boolean fits = Page.maxAlign(replacement.length()) <= buffer.page().freeSpace();
            Buffer target = fits ? buffer : findRoom(relation, buffer, replacement);
            link(relation, buffer, target, replacement);
            if (target != buffer) {
                session.buffers().unlock(target);
            }
            if (!fits) {
                session.buffers().unpin(target);
            }
        }
        call.close(buffer);
        return result;
    }

    private void computeXmaxes(HeapTuple replacement, boolean holdersRemain) {
        oldVersionXmax.add(call.tuple, mode, true);
        call.newXmax.carriedOver(call.tuple, holdersRemain).writeTo(replacement);
    }

    /**
     * Unlocks the page to choose another, leaving a row lock on the old version so that nobody else can update it.
     * Returns with both pages locked.
     */
    private Buffer findRoom(Relation relation, Buffer buffer, HeapTuple replacement) {
        HeapTuple old = call.tuple;
        call.newXmax.add(old, mode, false).writeTo(old);
        old.setFlag(Infomask.HOT_UPDATED, false);
        old.setCtid(old.tid());
        call.holders.note(old);
        session.buffers().unlock(buffer);
        Buffer target = session.pageChooser().lockPageWithRoom(relation, replacement.length(), buffer);
        if (call.holders.changedIn(old)) {
            // A key-share locker joined meanwhile. Writing the xmax from before would drop its lock.
            computeXmaxes(replacement, true);
        }
        if (target != buffer) {
            buffer.page().setFlag(Page.PAGE_FULL, true);
        }
        return target;
    }

    private void link(Relation relation, Buffer buffer, Buffer target, HeapTuple replacement) {
        HeapTuple old = call.tuple;
        boolean hot = target == buffer && !relation.changesIndexedColumn(old, replacement);
        replacement.setFlag(Infomask.ONLY_TUPLE, hot);
        replacement.placeOn(target);
        oldVersionXmax.writeTo(old);
        old.setFlag(Infomask.HOT_UPDATED, hot);
        old.setCtid(replacement.tid());
        HeapCall.markPrunable(buffer.page(), replacement.rawXmin());
        session.tally().count(Counter.ROWS_UPDATED, relation.id(), old.tid());
        session.tally().add(Counter.ROWS_HOT_UPDATED, hot ? 1 : 0);
    }
}
