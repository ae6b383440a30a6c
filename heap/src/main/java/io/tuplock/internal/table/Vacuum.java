package io.tuplock.internal.table;

import io.tuplock.internal.index.Index;
import io.tuplock.internal.index.IndexEditor;
import io.tuplock.internal.index.TidList;
import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.BufferAccess;
import io.tuplock.internal.page.LinePointer;
import io.tuplock.internal.page.Page;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.Infomask;
import io.tuplock.internal.visibility.VacuumVerdict;
import io.tuplock.internal.xact.Xid;

/**
 * One vacuum of one table, under ShareUpdateExclusiveLock. Mirrors vacuumlazy.c: prune and freeze each page, remove the
 * index entries of the dead line pointers, and only then free those pointers. It never waits for a pin to go.
 */
public final class Vacuum {
    /** How a vacuum is asked for: {@code freezeMinAge} is 0 for VACUUM FREEZE. */
    public record Options(int freezeMinAge, boolean indexCleanup) {
        /** PostgreSQL waits for 50 million, to save writes. Here that would only keep the commit log large. */
        public static final Options DEFAULT = new Options(1_000_000, true);

        public static final Options FREEZE = new Options(0, true);
    }

    private static final int TRUNCATE_MIN_PAGES = 1000;
    private static final int TRUNCATE_MIN_FRACTION = 16;

    private final HeapSession session;
    private final Proc proc;
    private final BufferAccess buffers;
    private final Relation relation;
    private final Options options;
    private final int horizon;
    private final int firstUnsettledMultiXact;
    private final Freezer freezer;
    private final HeapTuple tuple = new HeapTuple();
    private final TidList dead = new TidList();
    private int pagesInUse;
    private long liveRows;

    public Vacuum(HeapSession session, Relation relation, Options options) {
        this.session = session;
        this.proc = session.proc();
        this.buffers = session.buffers();
        this.relation = relation;
        this.options = options;
        horizon = session.transaction().horizon().update();
        firstUnsettledMultiXact = session.storage().multiXactStore().firstUnsettled(proc, horizon);
        freezer = new Freezer(session, horizon, firstUnsettledMultiXact, options.freezeMinAge);
    }

    public void run() {
        for (int block = 0, pages = relation.pageCount(proc); block < pages; block++) {
            session.interrupts().check();
            scanPage(buffers.pin(relation.buffer(block)));
        }
        if (dead.size() > 0 && options.indexCleanup) {
            IndexEditor editor = new IndexEditor(proc);
            for (Index index : relation.indexes()) {
                editor.bulkDelete(index, dead);
            }
            for (int next = 0; next < dead.size(); ) {
                next = freeDeadLines(next);
            }
        }
        relation.freeSpaceMap.propagate(proc, 0, Integer.MAX_VALUE);
        Census.record(relation, relation.peekPageCount(), liveRows);
        relation.frozenXid = freezer.oldestXid();
        relation.minMultiXact = freezer.oldestMultiXact();
        session.storage().truncateLogs(proc, horizon, firstUnsettledMultiXact);
    }

    /** Whether {@link #run} saw enough empty pages at the end to be worth locking everyone out for. */
    public boolean isWorthTruncating() {
        int pages = relation.pageCount(proc);
        int empty = pages - pagesInUse;
        return empty > 0 && (empty >= TRUNCATE_MIN_PAGES || empty >= pages / TRUNCATE_MIN_FRACTION);
    }

    /** Drops the empty pages at the end. Needs AccessExclusiveLock, under which no page is locked or pinned. */
    public void truncate() {
        int keep = relation.pageCount(proc);
        while (keep > 0 && isEmpty(relation.buffer(keep - 1).page())) {
            keep--;
        }
        relation.truncate(proc, keep);
        Census.record(relation, keep, liveRows);
    }

    private void scanPage(Buffer buffer) {
        Page page = buffer.page();
        proc.charge(Step.SCAN_PAGE);
        if (buffers.tryLockForCleanup(buffer)) {
            if (!page.hasFlag(Page.ALL_VISIBLE)) {
                session.pruner().prune(relation, buffer);
            }
        } else {
            buffers.lockExclusiveUncounted(buffer);
        }
        boolean indexed = !relation.indexes().isEmpty();
        boolean freedLines = false;
        for (int line = 1, lines = page.lineCount(); line <= lines; line++) {
            if (LinePointer.state(page.linePointer(line)) != LinePointer.DEAD) {
                continue;
            }
            if (indexed) {
                dead.add(Tid.of(buffer.block(), line));
            } else {
                page.setLinePointer(line, LinePointer.UNUSED);
                freedLines = true;
            }
        }
        if (freedLines) {
            page.truncateLinePointers(0);
        }
        liveRows += finishPage(buffer);
    }

    /** Frees the dead lines of one page, from {@code first} in the list, and returns where the next page's begin. */
    private int freeDeadLines(int first) {
        Buffer buffer = buffers.pin(relation.buffer(Tid.block(dead.get(first))));
        buffers.lockExclusiveUncounted(buffer);
        int next = first;
        while (next < dead.size() && Tid.block(dead.get(next)) == buffer.block()) {
            int line = Tid.line(dead.get(next++));
            assert LinePointer.state(buffer.page().linePointer(line)) == LinePointer.DEAD
                    : "only vacuum frees line " + line;
            buffer.page().setLinePointer(line, LinePointer.UNUSED);
        }
        buffer.page().truncateLinePointers(1);
        session.logChange(relation, buffer);
        finishPage(buffer);
        return next;
    }

    /** Freezes, marks the page all-visible if it is, unlocks and unpins it, and records its room. Returns its rows. */
    private int finishPage(Buffer buffer) {
        Page page = buffer.page();
        tuple.wrapPage(relation.desc(), buffer);
        freezer.beginPage(hasSettledMultiXact(page));
        boolean allVisible = true;
        int rows = 0;
        for (int line = 1, lines = page.lineCount(); line <= lines; line++) {
            int pointer = page.linePointer(line);
            if (LinePointer.isNormal(pointer)) {
                tuple.moveTo(line, pointer);
                VacuumVerdict verdict = session.visibility().vacuum(tuple);
                rows += verdict == VacuumVerdict.LIVE || verdict == VacuumVerdict.DELETE_IN_PROGRESS ? 1 : 0;
                allVisible &= verdict == VacuumVerdict.LIVE && insertedBeforeHorizon();
                freezer.freeze(tuple);
            }
            int state = LinePointer.state(pointer);
            allVisible &= state != LinePointer.DEAD;
            if (state == LinePointer.NORMAL || state == LinePointer.REDIRECT) {
                pagesInUse = Math.max(pagesInUse, buffer.block() + 1);
            }
        }
        if (allVisible && !page.hasFlag(Page.ALL_VISIBLE)) {
            session.logChange(relation, buffer);
        }
        page.setFlag(Page.ALL_VISIBLE, allVisible);
        int free = page.freeSpace();
        buffers.unlockAndUnpin(buffer);
        relation.freeSpaceMap.record(proc, buffer.block(), free);
        return rows;
    }

    private boolean hasSettledMultiXact(Page page) {
        for (int line = 1, lines = page.lineCount(); line <= lines; line++) {
            int pointer = page.linePointer(line);
            if (LinePointer.isNormal(pointer)) {
                tuple.moveTo(line, pointer);
                if (freezer.hasSettledMultiXact(tuple)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** A commit whose hint still waits for a flush does not count. */
    private boolean insertedBeforeHorizon() {
        return tuple.has(Infomask.XMIN_COMMITTED)
                && (tuple.has(Infomask.XMIN_INVALID) || Xid.precedes(tuple.rawXmin(), horizon));
    }

    private static boolean isEmpty(Page page) {
        int line = page.lineCount();
        while (line > 0 && page.linePointer(line) == LinePointer.UNUSED) {
            line--;
        }
        return line == 0;
    }
}
