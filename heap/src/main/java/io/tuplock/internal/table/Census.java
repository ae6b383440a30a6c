package io.tuplock.internal.table;

import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.Page;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.visibility.VacuumVerdict;
import java.util.function.Consumer;

/** A table's size when it was last counted, which PostgreSQL keeps as relpages, reltuples and relallvisible. */
public record Census(int pages, long rows, int allVisiblePages) {
    /** Counts as ANALYZE does, and shows each row while its page is locked. The table keeps the result. */
    public static void take(HeapSession session, Relation relation, Consumer<HeapTuple> visitor) {
        session.transaction().horizon().update();
        HeapTuple tuple = new HeapTuple();
        int pages = relation.pageCount(session.proc());
        long rows = 0;
        for (int block = 0; block < pages; block++) {
            session.interrupts().check();
            Buffer buffer = session.buffers().pin(relation.buffer(block));
            session.buffers().lockSharedUncounted(buffer);
            session.proc().charge(Step.SCAN_VERSION, buffer.page().lineCount());
            for (int line = 1; line <= buffer.page().lineCount(); line++) {
                if (tuple.wrap(relation.desc(), buffer, line) && counts(session, tuple)) {
                    rows++;
                    visitor.accept(tuple);
                }
            }
            session.buffers().unlockAndUnpin(buffer);
        }
        record(relation, pages, rows);
    }

    /** The pages' flags are read without their locks, which is good enough for an estimate. */
    static void record(Relation relation, int pages, long rows) {
        int allVisible = 0;
        for (int block = 0; block < pages; block++) {
            allVisible += relation.buffer(block).page().hasFlag(Page.ALL_VISIBLE) ? 1 : 0;
        }
        relation.census = new Census(pages, rows, allVisible);
    }

    /** Of the changes in progress, only the counter's own are taken as made. */
    private static boolean counts(HeapSession session, HeapTuple tuple) {
        VacuumVerdict verdict = session.visibility().vacuum(tuple);
        return switch (verdict) {
            case LIVE -> true;
            case INSERT_IN_PROGRESS -> session.transaction().isMine(tuple.rawXmin());
            case DELETE_IN_PROGRESS ->
                !session.transaction().isMine(session.visibility().updater(tuple));
            default -> false;
        };
    }
}
