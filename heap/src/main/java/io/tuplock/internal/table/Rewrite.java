package io.tuplock.internal.table;

import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.Infomask;
import io.tuplock.internal.visibility.VacuumVerdict;
import io.tuplock.internal.xact.Xid;
import java.util.function.UnaryOperator;
import org.agrona.collections.Long2LongHashMap;

/** Copies the versions that anyone may still see into an empty table, as VACUUM FULL does. Mirrors rewriteheap.c. */
public final class Rewrite {
    private final HeapSession session;
    private final Relation from;
    private final Relation to;
    private final UnaryOperator<HeapTuple> reform;
    private final Long2LongHashMap newTids = new Long2LongHashMap(Tid.NONE);

    /** The old ctid of each copied version that has a successor, by its new TID. */
    private final Long2LongHashMap successors = new Long2LongHashMap(Tid.NONE);

    private long liveRows;

    /** Needs AccessExclusiveLock, under which nobody else locks or pins a page. The caller builds the indexes. */
    public Rewrite(HeapSession session, Relation from, Relation to, UnaryOperator<HeapTuple> reform) {
        this.reform = reform;
        this.session = session;
        this.from = from;
        this.to = to;
    }

    public void run() {
        int horizon = session.transaction().horizon().update();
        int firstUnsettled = session.storage().multiXactStore().firstUnsettled(session.proc(), horizon);
        Freezer freezer = new Freezer(session, horizon, firstUnsettled, 0);
        HeapTuple tuple = new HeapTuple();
        for (int block = 0, pages = from.pageCount(session.proc()); block < pages; block++) {
            session.interrupts().check();
            Buffer buffer = from.buffer(block);
            for (int line = 1; line <= buffer.page().lineCount(); line++) {
                if (tuple.wrap(from.desc(), buffer, line)
                        && session.visibility().vacuum(tuple) != VacuumVerdict.DEAD) {
                    HeapTuple copy = tuple.copy();
                    freezer.freeze(copy);
                    store(reform.apply(copy));
                }
            }
        }
        successors.forEachLong((tid, oldCtid) -> {
            long ctid = oldCtid == Tid.MOVED_PARTITIONS ? oldCtid : newTids.get(oldCtid);
            if (ctid != Tid.NONE && tuple.wrap(to.desc(), to.buffer(Tid.block(tid)), Tid.line(tid))) {
                tuple.setCtid(ctid);
            }
        });
        Census.record(to, to.peekPageCount(), liveRows);
        to.frozenXid = Xid.older(to.frozenXid, freezer.oldestXid());
        to.minMultiXact = Xid.older(to.minMultiXact, freezer.oldestMultiXact());
    }

    private void store(HeapTuple copy) {
        long oldTid = copy.tid();
        long oldCtid = copy.ctid();
        copy.setFlag(Infomask.HOT_UPDATED | Infomask.ONLY_TUPLE, false);
        Buffer target = session.pageChooser().lockPageWithRoom(to, copy.length(), null, PageChooser.SEARCH);
        copy.placeOn(target);
        session.logChange(to, target);
        session.buffers().unlockAndUnpin(target);
        liveRows += copy.hasUpdater() ? 0 : 1;
        if (copy.has(Infomask.UPDATED)) {
            newTids.put(oldTid, copy.tid());
        }
        if (copy.hasUpdater() && oldCtid != oldTid) {
            successors.put(copy.tid(), oldCtid);
        }
    }
}
