package io.tuplock.internal.table;

import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.LineSummary;
import io.tuplock.internal.page.Page;
import io.tuplock.internal.page.Pin;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.TupleFilter;
import io.tuplock.internal.visibility.Visibility;
import io.tuplock.internal.xact.Snapshot;
import io.tuplock.model.Counter;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a table a page at a time: it lists the visible lines under the page lock, and filters them under the pin. */
public final class SeqScan implements TableScan {
    private final HeapSession session;
    private final HeapTuple tuple = new HeapTuple();
    private final Pin pin;
    /** Each is a line number above its pointer, which cannot change while the page is pinned. */
    private final long[] visible = new long[Page.MAX_LINES];

    private @Nullable Relation relation;
    private @Nullable Snapshot snapshot;
    private TupleFilter filter = TupleFilter.ALL;
    private int pageCount;
    private int nextBlock;
    private int visibleCount;
    private int position;

    public SeqScan(HeapSession session) {
        this.session = session;
        this.pin = new Pin(session.buffers());
    }

    /** Pages added from now on hold nothing that the snapshot sees, so the scan leaves them out. */
    public SeqScan open(Relation relation, Snapshot snapshot, TupleFilter filter) {
        close();
        this.relation = relation;
        this.snapshot = snapshot;
        this.filter = filter;
        pageCount = relation.pageCount(session.proc());
        nextBlock = 0;
        return this;
    }

    @Override
    public boolean next() {
        session.interrupts().check();
        while (!nextOnPage()) {
            pin.release();
            if (nextBlock >= pageCount) {
                return false;
            }
            readPage(Objects.requireNonNull(relation), Objects.requireNonNull(snapshot));
        }
        return true;
    }

    @Override
    public HeapTuple tuple() {
        return tuple;
    }

    @Override
    public void close() {
        pin.release();
        pageCount = 0;
        visibleCount = 0;
        position = 0;
    }

    private boolean nextOnPage() {
        int at = position;
        boolean found = false;
        while (!found && at < visibleCount) {
            long entry = visible[at++];
            tuple.moveTo((int) (entry >>> 32), (int) entry);
            found = filter.test(tuple);
        }
        if (at > position) {
            session.proc().charge(Step.SCAN_VISIBLE_ROW, at - position);
            position = at;
        }
        return found;
    }

    /** Mirrors heap_prepare_pagescan. */
    private void readPage(Relation relation, Snapshot snapshot) {
        session.interrupts().check();
        session.proc().charge(Step.SCAN_PAGE);
        session.tally().add(Counter.PAGES_SCANNED, 1);
        Buffer buffer = session.buffers().pin(relation.buffer(nextBlock++));
        pin.adopt(buffer);
        session.pruner().pruneIfWorthwhile(relation, buffer);
        tuple.wrapPage(relation.desc(), buffer);
        session.buffers().lockSharedUncounted(buffer);
        listVisible(buffer.page(), snapshot);
        session.buffers().unlock(buffer);
    }

    private void listVisible(Page page, Snapshot snapshot) {
        Visibility visibility = session.visibility();
        boolean allVisible = page.hasFlag(Page.ALL_VISIBLE);
        LineSummary summary = page.summary();
        int count = 0;
        for (int word = 0; word < LineSummary.WORDS; word++) {
            for (long lines = summary.candidates(word); lines != 0; lines &= lines - 1) {
                int line = word * Long.SIZE + Long.numberOfTrailingZeros(lines);
                int pointer = page.linePointer(line);
                tuple.moveTo(line, pointer);
                if (allVisible || visibility.mvcc(tuple, snapshot)) {
                    visible[count++] = (long) line << 32 | Integer.toUnsignedLong(pointer);
                } else if (visibility.isKnownDead(tuple)) {
                    summary.noteDead(line);
                }
            }
        }
        session.proc().charge(Step.SCAN_VERSION, allVisible ? 0 : summary.versions());
        session.proc().charge(Step.SCAN_EMPTY_LINE, page.lineCount() - summary.versions());
        visibleCount = count;
        position = 0;
    }
}
