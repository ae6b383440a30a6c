package io.tuplock.internal.table;

import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.BufferAccess;
import io.tuplock.internal.page.LinePointer;
import io.tuplock.internal.page.LineSummary;
import io.tuplock.internal.page.Page;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.stats.Tally;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.visibility.VacuumVerdict;
import io.tuplock.internal.visibility.Visibility;
import io.tuplock.internal.wal.BackendLog;
import io.tuplock.internal.xact.Horizon;
import io.tuplock.internal.xact.Xid;
import io.tuplock.model.Counter;
import java.util.Arrays;
import java.util.function.Predicate;
import org.agrona.concurrent.UnsafeBuffer;

/** Removes one page's dead versions, keeping every line pointer that an index may hold. Mirrors pruneheap.c. */
public final class Pruner {
    private static final int DEAD_POINTER = LinePointer.of(LinePointer.DEAD, 0, 0);

    private final Proc proc;
    private final Tally tally;
    private final BackendLog log;
    private final BufferAccess buffers;
    private final Visibility visibility;
    private final PruneVisit visit;
    private final HeapTuple tuple = new HeapTuple();
    private final UnsafeBuffer scratch = new UnsafeBuffer(new byte[0]);

    // By line. Each version is judged once, so that a transaction ending meanwhile cannot split a chain's verdicts.
    // Between prunes every verdict is LIVE, so that a prune writes and revisits only the few versions that are not.
    private VacuumVerdict[] verdicts = new VacuumVerdict[0];
    private int[] updaters = new int[0];
    /** The line that redirected here when last seen, on whichever page. */
    private int[] redirects = new int[0];

    private int[] chain = new int[0];
    private int[] notLive = new int[0];
    private int notLiveCount;
    /** The line pointers that the removed versions had. */
    private int[] holes = new int[0];

    private int removed;

    /** The test of whether to prune, which a variant may replace. */
    Predicate<PruneVisit> trigger = PruneVisit::isWorthPruning;

    Pruner(Proc proc, Tally tally, BackendLog log, BufferAccess buffers, Visibility visibility, Horizon horizon) {
        this.proc = proc;
        this.tally = tally;
        this.log = log;
        this.buffers = buffers;
        this.visibility = visibility;
        visit = new PruneVisit(proc, horizon);
    }

    /**
     * Prunes a pinned, unlocked page if that looks useful and nobody else is on it. Mirrors heap_page_prune_opt.
     *
     * <p>The first look is without the lock. A stale answer only costs a try, or leaves the work to the next scan.
     */
    void pruneIfWorthwhile(Relation relation, Buffer buffer) {
        if (visit.begin(relation, buffer) && trigger.test(visit) && buffers.tryLockForCleanup(buffer)) {
            visit.noteLocked();
            if (trigger.test(visit)) {
                prune(relation, buffer);
            }
            buffers.unlock(buffer);
        }
    }

    /** Needs the cleanup lock. */
    void prune(Relation relation, Buffer buffer) {
        assert buffers.isLockedExclusively(buffer) : "pruning moves tuples";
        Page page = buffer.page();
        judgeVersions(relation, buffer);
        listRedirects(page);
        removed = 0;
        for (int i = 0; i < notLiveCount; i++) {
            int line = notLive[i];
            boolean redirected = page.linePointerOrUnused(redirects[line]) == redirectTo(line);
            int root = redirected ? redirects[line] : line;
            if (HotChain.firstLine(page, root, tuple) == line) {
                pruneChain(page, root, line);
            }
        }
        int pruneXid = Xid.NONE;
        for (int i = 0; i < notLiveCount; i++) {
            int line = notLive[i];
            if (!LinePointer.isNormal(page.linePointer(line))) {
                continue;
            }
            if (verdicts[line] == VacuumVerdict.DEAD) {
                remove(page, line); // An aborted update, which no chain reaches.
            } else {
                pruneXid = Xid.older(pruneXid, updaters[line]);
            }
        }
        if (removed > 0) {
            page.repairFragmentation(holes, removed, scratch);
            proc.charge(Step.PRUNE_VERSION, removed);
            proc.charge(Step.PRUNE_KEPT_VERSION, page.summary().versionCount());
            buffer.markDirty(removed + 2); // The holes, the header and the line pointers.
            relation.logChange(log, buffer);
            tally.add(Counter.VERSIONS_PRUNED, removed);
            tally.count(Counter.PRUNES, relation.id(), Tid.of(buffer.block(), 0));
        }
        page.setPruneXid(pruneXid);
        page.setFlag(Page.PAGE_FULL, false);
    }

    private void judgeVersions(Relation relation, Buffer buffer) {
        if (scratch.capacity() == 0) {
            scratch.wrap(new byte[Page.SIZE]);
            verdicts = new VacuumVerdict[Page.MAX_LINES + 1];
            Arrays.fill(verdicts, VacuumVerdict.LIVE);
            updaters = new int[Page.MAX_LINES + 1];
            redirects = new int[Page.MAX_LINES + 1];
            chain = new int[Page.MAX_LINES];
            notLive = new int[Page.MAX_LINES];
            holes = new int[Page.MAX_LINES];
        }
        while (notLiveCount > 0) {
            verdicts[notLive[--notLiveCount]] = VacuumVerdict.LIVE;
        }
        Page page = buffer.page();
        tuple.wrapPage(relation.desc(), buffer);
        buffer.beforeWalk(proc);
        LineSummary summary = page.summary();
        for (int word = LineSummary.WORDS - 1; word >= 0; word--) {
            long lines = summary.versions(word) & ~summary.settled(word);
            for (long last; (last = Long.highestOneBit(lines)) != 0; lines ^= last) {
                int line = LineSummary.firstLine(word, last);
                tuple.moveTo(line, page.linePointer(line));
                if (!tuple.isHintedLive()) {
                    judge(line);
                }
                if (visibility.isKnownSettled(tuple)) {
                    summary.noteSettled(line);
                }
            }
        }
        proc.charge(Step.SCAN_VERSION, summary.versionCount());
    }

    /**
     * A cold page mostly has one dead version, which is a root or lies under the last that was looked up. That spares
     * reading every line pointer. A dead one has offset 0, which is no line's entry.
     */
    private void listRedirects(Page page) {
        if (notLiveCount == 1) {
            int line = notLive[0];
            redirects[line] = page.summary().lastRoot();
            tuple.moveTo(line, page.linePointer(line));
            if (!tuple.isHeapOnly() || page.linePointerOrUnused(redirects[line]) == redirectTo(line)) {
                return;
            }
        }
        for (int word = 0; word < LineSummary.WORDS; word++) {
            for (long lines = page.summary().stubs(word); lines != 0; lines &= lines - 1) {
                int line = LineSummary.firstLine(word, lines);
                redirects[LinePointer.offset(page.linePointer(line))] = line;
            }
        }
    }

    private void judge(int line) {
        VacuumVerdict verdict = visibility.vacuum(tuple);
        if (verdict != VacuumVerdict.LIVE) {
            notLive[notLiveCount++] = line;
            verdicts[line] = verdict;
            updaters[line] = verdict == VacuumVerdict.INSERT_IN_PROGRESS ? Xid.NONE : visibility.updater(tuple);
        }
    }

    private static int redirectTo(int line) {
        return LinePointer.of(LinePointer.REDIRECT, line, 0);
    }

    /** Removes everything up to the last dead member: whatever precedes a dead version is dead too. */
    private void pruneChain(Page page, int root, int first) {
        int length = 0;
        int dead = 0;
        int line = first;
        while (line != HotChain.END) {
            chain[length++] = line;
            if (verdicts[line] == VacuumVerdict.DEAD) {
                dead = length;
            } else if (verdicts[line] != VacuumVerdict.RECENTLY_DEAD) {
                break;
            }
            line = HotChain.nextLine(page, tuple, updaters[line]);
        }
        if (dead > 0) {
            for (int member = 0; member < dead; member++) {
                remove(page, chain[member]);
            }
            page.setLinePointer(root, dead == length ? DEAD_POINTER : redirectTo(chain[dead]));
        }
    }

    private void remove(Page page, int line) {
        assert verdicts[line] == VacuumVerdict.DEAD || verdicts[line] == VacuumVerdict.RECENTLY_DEAD
                : "removing line " + line + ", which is " + verdicts[line];
        holes[removed++] = page.linePointer(line);
        page.setLinePointer(line, LinePointer.UNUSED);
    }
}
