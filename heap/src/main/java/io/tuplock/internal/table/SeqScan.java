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

/**
 * Reads a table a page at a time: it lists the visible lines under the page lock, and filters them under the pin.
 *
 * <p>As in PostgreSQL, it pins up to three pages, and nobody can prune those while it waits for a row.
 */
public final class SeqScan implements TableScan {
    private final HeapSession session;
    private final HeapTuple tuple = new HeapTuple();
    private final Pin pin;
    /** The next page, which read_stream_next_buffer pins as it returns this one. */
    private final Pin readAhead;
    /** The page of the last visible row, which the scan's slot keeps across pages that have none. */
    private final Pin slot;
    /** The page's visible lines that are yet to be returned. Their pointers cannot change while it is pinned. */
    private final long[] visible = new long[LineSummary.WORDS];

    private @Nullable Relation relation;
    private @Nullable Snapshot snapshot;
    private TupleFilter filter = TupleFilter.ALL;
    private int pageCount;
    private int nextBlock;
    private @Nullable Page page;
    /** Which words of {@link #visible} have lines left, as a bit set. Most words of most pages have none. */
    private int wordsLeft;

    private boolean anyVisible;

    public SeqScan(HeapSession session) {
        this.session = session;
        this.pin = new Pin(session.buffers());
        this.readAhead = new Pin(session.buffers());
        this.slot = new Pin(session.buffers());
    }

    /** Pages added from now on hold nothing that the snapshot sees, so the scan leaves them out. */
    public SeqScan open(Relation relation, Snapshot snapshot, TupleFilter filter) {
        close();
        this.relation = relation;
        this.snapshot = snapshot;
        this.filter = session.scanWitness.opened(relation, snapshot, filter);
        pageCount = relation.pageCount(session.proc());
        nextBlock = 0;
        return this;
    }

    @Override
    public boolean next() {
        session.interrupts().check();
        while (!nextOnPage()) {
            if (nextBlock >= pageCount) {
                session.scanWitness.finished(filter, true);
                close();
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
        readAhead.release();
        slot.release();
        pageCount = 0;
        page = null;
        filter = TupleFilter.ALL;
    }

    private boolean nextOnPage() {
        Page current = page;
        int tested = 0;
        boolean found = false;
        while (current != null && !found && wordsLeft != 0) {
            int word = Integer.numberOfTrailingZeros(wordsLeft);
            long lines = visible[word];
            do {
                int line = LineSummary.firstLine(word, lines);
                lines &= lines - 1;
                tuple.moveTo(line, current.linePointer(line));
                found = filter.test(tuple);
                tested++;
            } while (!found && lines != 0);
            visible[word] = lines;
            wordsLeft ^= isAny(lines, word) ^ 1 << word;
        }
        if (tested > 0) {
            session.proc().charge(Step.SCAN_VISIBLE_ROW, tested);
        }
        return found;
    }

    /** Mirrors heap_prepare_pagescan. */
    private void readPage(Relation relation, Snapshot snapshot) {
        session.interrupts().check();
        session.proc().charge(Step.SCAN_PAGE);
        session.tally().add(Counter.PAGES_SCANNED, 1);
        Buffer buffer = pinNextPage(relation);
        session.pruner().pruneIfWorthwhile(relation, buffer);
        tuple.wrapPage(relation.desc(), buffer);
        session.buffers().lockSharedToScan(buffer);
        buffer.beforeWalk(session.proc());
        page = buffer.page();
        listVisible(buffer.page(), snapshot);
        session.buffers().unlock(buffer);
        if (anyVisible) {
            slot.release();
        }
    }

    /** Mirrors heap_fetch_next_buffer. */
    private Buffer pinNextPage(Relation relation) {
        if (anyVisible) {
            pin.passTo(slot);
        } else {
            pin.release();
        }
        Buffer buffer = relation.buffer(nextBlock++);
        if (readAhead.buffer() == buffer) {
            readAhead.passTo(pin);
        } else {
            pin.adopt(session.buffers().pin(buffer));
        }
        if (nextBlock < pageCount) {
            readAhead.adopt(session.buffers().pin(relation.buffer(nextBlock)));
        }
        return buffer;
    }

    private void listVisible(Page page, Snapshot snapshot) {
        boolean allVisible = page.hasFlag(Page.ALL_VISIBLE);
        LineSummary summary = page.summary();
        int doubtfulWords = 0;
        int words = 0;
        for (int word = 0; word < LineSummary.WORDS; word++) {
            visible[word] = summary.candidates(word);
            words |= isAny(visible[word], word);
            doubtfulWords |= isAny(visible[word] & ~summary.settled(word), word);
        }
        for (int left = allVisible ? 0 : doubtfulWords; left != 0; left &= left - 1) {
            int word = Integer.numberOfTrailingZeros(left);
            visible[word] &= ~invisibleAmong(page, word, visible[word] & ~summary.settled(word), snapshot);
            words ^= isAny(visible[word], word) ^ 1 << word;
        }
        wordsLeft = words;
        anyVisible = words != 0;
        session.proc().charge(Step.SCAN_VERSION, allVisible ? 0 : summary.versionCount());
        session.proc().charge(Step.SCAN_EMPTY_LINE, page.lineCount() - summary.versionCount());
    }

    /** The word's bit if it has any lines, else 0. It has no branch, which would be mispredicted half of the time. */
    private static int isAny(long lines, int word) {
        return (int) ((lines | -lines) >>> (Long.SIZE - 1)) << word;
    }

    private long invisibleAmong(Page page, int word, long doubtful, Snapshot snapshot) {
        Visibility visibility = session.visibility();
        long invisible = 0;
        for (long lines = doubtful; lines != 0; lines &= lines - 1) {
            int line = LineSummary.firstLine(word, lines);
            tuple.moveTo(line, page.linePointer(line));
            if (!visibility.mvcc(tuple, snapshot)) {
                invisible |= Long.lowestOneBit(lines);
                if (visibility.isKnownDead(tuple)) {
                    page.summary().noteDead(line);
                }
            } else if (visibility.isKnownSettled(tuple)) {
                page.summary().noteSettled(line);
            }
        }
        return invisible;
    }
}
