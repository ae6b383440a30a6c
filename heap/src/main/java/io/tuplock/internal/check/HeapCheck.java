package io.tuplock.internal.check;

import static io.tuplock.internal.tuple.Infomask.HOT_UPDATED;
import static io.tuplock.internal.tuple.Infomask.UPDATED;
import static io.tuplock.internal.tuple.Infomask.XMAX_COMMITTED;
import static io.tuplock.internal.tuple.Infomask.XMAX_INVALID;
import static io.tuplock.internal.tuple.Infomask.XMAX_LOCK_ONLY;
import static io.tuplock.internal.tuple.Infomask.XMAX_SHR_LOCK;
import static io.tuplock.internal.tuple.Infomask.XMIN_COMMITTED;
import static io.tuplock.internal.tuple.Infomask.XMIN_FROZEN;
import static io.tuplock.internal.tuple.Infomask.XMIN_INVALID;

import io.tuplock.internal.index.Index;
import io.tuplock.internal.index.IndexTuple;
import io.tuplock.internal.index.KeyRange;
import io.tuplock.internal.index.TidList;
import io.tuplock.internal.multixact.Members;
import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.LinePointer;
import io.tuplock.internal.page.Page;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.table.Storage;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.xact.Xid;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Checks one table's pages, headers, chains and indexes. Transactions may be open, but not in mid-statement. */
public final class HeapCheck {
    private static final int MAX_FAULTS = 20;

    private enum Fate {
        RUNNING,
        COMMITTED,
        ABORTED
    }

    private final Storage storage;
    private final Relation relation;
    private final List<String> faults = new ArrayList<>();
    private final HeapTuple tuple = new HeapTuple();
    private final HeapTuple other = new HeapTuple();
    private final Members members = new Members();
    private final TidList entries = new TidList();
    private final IndexTuple key = new IndexTuple();
    private final IndexTuple otherKey = new IndexTuple();
    private final KeyRange range = new KeyRange();
    // Of the page being checked: its 8-byte units that hold a tuple, and its lines that some chain leads to.
    private final BitSet used = new BitSet();
    private final BitSet reached = new BitSet();
    /** Most rows of a large table have one inserter. */
    private int lastCommitted = Xid.NONE;

    private HeapCheck(Storage storage, Relation relation) {
        this.storage = storage;
        this.relation = relation;
    }

    /** The first faults found, or none. */
    public static List<String> faults(Storage storage, Relation relation) {
        HeapCheck check = new HeapCheck(storage, relation);
        for (int block = 0; block < relation.peekPageCount(); block++) {
            if (check.checkLayout(relation.buffer(block))) {
                check.checkVersions(relation.buffer(block));
            }
        }
        relation.indexes().forEach(check::checkEntries);
        return check.faults;
    }

    private boolean checkLayout(Buffer buffer) {
        int before = faults.size();
        Page page = buffer.page();
        if (page.lower() < Page.HEADER_SIZE || page.lower() > page.upper() || page.upper() > Page.SIZE) {
            require(false, Tid.of(buffer.block(), 0), "pd_lower or pd_upper is out of range");
            return false;
        }
        used.clear();
        for (int line = 1; line <= page.lineCount(); line++) {
            long tid = Tid.of(buffer.block(), line);
            int pointer = page.linePointer(line);
            int start = LinePointer.offset(pointer);
            if (LinePointer.isNormal(pointer)) {
                int end = start + Page.maxAlign(LinePointer.length(pointer));
                require(start >= page.upper() && end <= Page.SIZE && start % Page.MAX_ALIGN == 0, tid, "is misplaced");
                int taken = used.nextSetBit(start / Page.MAX_ALIGN);
                require(taken < 0 || taken >= end / Page.MAX_ALIGN, tid, "overlaps another tuple");
                used.set(start / Page.MAX_ALIGN, end / Page.MAX_ALIGN);
            } else if (LinePointer.state(pointer) == LinePointer.REDIRECT) {
                require(view(other, Tid.of(buffer.block(), start)) && other.isHeapOnly(), tid, "redirects to nothing");
            }
        }
        return faults.size() == before && before < MAX_FAULTS;
    }

    private void checkVersions(Buffer buffer) {
        reached.clear();
        int lines = buffer.page().lineCount();
        for (int line = 1; line <= lines; line++) {
            checkChain(Tid.of(buffer.block(), line));
        }
        for (int line = 1; line <= lines; line++) {
            if (tuple.wrap(relation.desc(), buffer, line)) {
                checkHeader(buffer.page());
                require(
                        reached.get(line) || inserterFate(tuple) == Fate.ABORTED,
                        tuple.tid(),
                        "is a heap-only version that no chain leads to: its row has forked, or lost its root");
            }
        }
    }

    private void checkHeader(Page page) {
        long tid = tuple.tid();
        int hints = tuple.bits() & XMIN_FROZEN;
        require(hints != XMIN_COMMITTED || fate(tuple.rawXmin()) == Fate.COMMITTED, tid, "has a false XMIN_COMMITTED");
        require(hints != XMIN_INVALID || fate(tuple.rawXmin()) == Fate.ABORTED, tid, "has a false XMIN_INVALID");
        require(!tuple.isHeapOnly() || tuple.has(UPDATED), tid, "is heap-only, but not made by an update");
        require(tuple.rawXmax() != Xid.NONE || tuple.has(XMAX_INVALID), tid, "has no xmax, yet not XMAX_INVALID");
        require(!tuple.has(XMAX_LOCK_ONLY) || tuple.has(XMAX_SHR_LOCK), tid, "is lock-only, with no lock bit");
        if (tuple.has(XMAX_COMMITTED)) {
            boolean plainUpdater = tuple.hasUpdater() && !tuple.xmaxIsMulti();
            require(plainUpdater && fate(tuple.rawXmax()) == Fate.COMMITTED, tid, "has a false XMAX_COMMITTED");
        }
        if (tuple.has(XMAX_INVALID) && !tuple.has(XMAX_LOCK_ONLY) && !tuple.xmaxIsMulti()) {
            require(fate(tuple.rawXmax()) == Fate.ABORTED, tid, "has a false XMAX_INVALID");
        }
        int word = Tid.line(tid) / Long.SIZE;
        long bit = 1L << Tid.line(tid);
        if ((page.summary().settled(word) & bit) != 0) {
            // Not judged by its hints: racing readers may have lost one since the note was made.
            require(isLive(tuple) && updaterFate(tuple) == Fate.ABORTED, tid, "is falsely noted as settled");
        }
        require((page.summary().candidates(word) & bit) != 0 || !isLive(tuple), tid, "is falsely noted as dead");
        if (page.hasFlag(Page.ALL_VISIBLE)) {
            require(isLive(tuple) && updaterFate(tuple) == Fate.ABORTED, tid, "is on a page falsely ALL_VISIBLE");
        }
        if (updaterFate(tuple) == Fate.RUNNING && tuple.ctid() != tid && tuple.ctid() != Tid.MOVED_PARTITIONS) {
            require(view(other, tuple.ctid()) && other.rawXmin() == updater(tuple), tid, "has lost its successor");
        }
    }

    private void checkChain(long root) {
        boolean more = viewFirst(tuple, root);
        for (; more; more = viewNext(tuple)) {
            long tid = tuple.tid();
            if (reached.get(Tid.line(tid))) {
                require(false, tid, "is reached twice");
                return;
            }
            reached.set(Tid.line(tid));
            for (int i = 0; i < relation.indexes().size() && isLive(tuple); i++) {
                checkIndexed(relation.indexes().get(i), root);
            }
            if (tuple.has(HOT_UPDATED) && updaterFate(tuple) != Fate.ABORTED) {
                other.wrap(tuple);
                require(viewNext(other), tid, "has lost its HOT successor");
            }
        }
    }

    /** {@link #tuple} is live: its key must lead to its root, and in a unique index to no other live version. */
    private void checkIndexed(Index index, long root) {
        if (!index.key().form(tuple, key)) {
            return;
        }
        boolean unique = index.isUnique() && !key.hasNull();
        boolean present = unique
                ? index.peekEntries(range.startingWith(key), entries).contains(root)
                : index.peekHas(key.pointAt(root));
        require(present, tuple.tid(), "is missing from ", index);
        for (int i = 0; unique && i < entries.size(); i++) {
            boolean more = entries.get(i) != root && viewFirst(other, entries.get(i));
            for (int steps = 0; more && steps < Page.MAX_LINES; more = viewNext(other), steps++) {
                boolean duplicate = isLive(other) && index.key().form(other, otherKey) && otherKey.compareKey(key) == 0;
                require(!duplicate, tuple.tid(), "shares its key with another live version in ", index);
            }
        }
    }

    private void checkEntries(Index index) {
        index.peekEntries(range.startingWith(key.clear()), entries);
        for (int i = 0; i < entries.size(); i++) {
            long tid = entries.get(i);
            require(
                    LinePointer.state(pointerAt(tid)) == LinePointer.DEAD || viewFirst(other, tid),
                    tid,
                    "is no root, but has an entry in ",
                    index);
        }
    }

    private boolean viewFirst(HeapTuple view, long root) {
        int pointer = pointerAt(root);
        return LinePointer.state(pointer) == LinePointer.REDIRECT
                ? view(view, Tid.of(Tid.block(root), LinePointer.offset(pointer)))
                : view(view, root) && !view.isHeapOnly();
    }

    private boolean viewNext(HeapTuple view) {
        int updater = updater(view);
        boolean samePage = Tid.block(view.ctid()) == Tid.block(view.tid());
        return view.has(HOT_UPDATED)
                && fate(updater) != Fate.ABORTED
                && samePage
                && view(view, view.ctid())
                && view.isHeapOnly()
                && view.rawXmin() == updater;
    }

    private boolean view(HeapTuple view, long tid) {
        return LinePointer.isNormal(pointerAt(tid))
                && view.wrap(relation.desc(), relation.buffer(Tid.block(tid)), Tid.line(tid));
    }

    private int pointerAt(long tid) {
        return Integer.compareUnsigned(Tid.block(tid), relation.peekPageCount()) < 0
                ? relation.buffer(Tid.block(tid)).page().linePointerOrUnused(Tid.line(tid))
                : LinePointer.UNUSED;
    }

    private boolean isLive(HeapTuple version) {
        return inserterFate(version) == Fate.COMMITTED && updaterFate(version) != Fate.COMMITTED;
    }

    private Fate inserterFate(HeapTuple version) {
        return (version.bits() & XMIN_FROZEN) == XMIN_FROZEN ? Fate.COMMITTED : fate(version.rawXmin());
    }

    /** A version that nobody updated counts as one whose updater aborted. */
    private Fate updaterFate(HeapTuple version) {
        return fate(updater(version));
    }

    private int updater(HeapTuple version) {
        if (!version.hasUpdater()) {
            return Xid.NONE;
        }
        if (!version.xmaxIsMulti()) {
            return version.rawXmax();
        }
        storage.multiXactStore().peek(version.rawXmax(), members);
        return members.updater();
    }

    private Fate fate(int xid) {
        if (xid == Xid.NONE) {
            return Fate.ABORTED;
        }
        if (xid == lastCommitted || storage.procArray().commitLog().peekCommitted(xid)) {
            lastCommitted = xid;
            return Fate.COMMITTED;
        }
        return storage.procArray().peekRunningTopXid(xid) != Xid.NONE ? Fate.RUNNING : Fate.ABORTED;
    }

    private void require(boolean holds, long tid, String fault, Index index) {
        if (!holds) {
            require(false, tid, fault + index.name());
        }
    }

    private void require(boolean holds, long tid, String fault) {
        if (!holds && faults.size() < MAX_FAULTS) {
            faults.add(relation.name() + " " + Tid.toString(tid) + " " + fault);
        }
    }
}
