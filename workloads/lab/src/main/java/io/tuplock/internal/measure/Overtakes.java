package io.tuplock.internal.measure;

import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.stats.Tracer;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.model.Counter;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.Int2ObjectHashMap;
import org.agrona.collections.Long2LongHashMap;

/**
 * Counts the updates and deletes that pass a backend which came to the row earlier and has slept on it.
 *
 * <p>The engine cannot count these, because it has no queue per row: it knows only versions, and a version's waiters
 * scatter when its holder commits. So this follows each row from version to version, by listening to every backend's
 * counters. That needs a runtime in which one backend runs at a time.
 */
final class Overtakes {
    private static final long NONE = -1;

    private final Engine engine;
    /** Each table's rows, numbered as they are first met, by the TIDs of their versions. */
    private final Int2ObjectHashMap<Long2LongHashMap> tables = new Int2ObjectHashMap<>();

    private final List<Watcher> sleepers = new ArrayList<>();
    private final HeapTuple version = new HeapTuple();
    private long lastNumber;

    Overtakes(Engine engine) {
        this.engine = engine;
    }

    private Long2LongHashMap rowsOf(int tableId) {
        return tables.computeIfAbsent(tableId, unused -> new Long2LongHashMap(NONE));
    }

    private long rowAt(int tableId, long tid) {
        Long2LongHashMap byTid = rowsOf(tableId);
        long row = byTid.get(tid);
        if (row == NONE) {
            row = ++lastNumber;
            byTid.put(tid, row);
        }
        return row;
    }

    /** The updater has just linked the old version to the new, and still holds the page. */
    private void follow(int tableId, long oldTid, long row) {
        // A rewrite gives the table new storage under its old id, and the newest is the one that is written.
        List<Relation> relations = engine.storage().relations();
        int newest = relations.size() - 1;
        while (relations.get(newest).id() != tableId) {
            newest--;
        }
        Relation relation = relations.get(newest);
        version.wrap(relation.desc(), relation.buffer(Tid.block(oldTid)), Tid.line(oldTid));
        rowsOf(tableId).put(version.ctid(), row);
    }

    /** Listens to one backend. */
    final class Watcher implements Tracer {
        /** When this transaction first came to each of its rows. */
        private final Long2LongHashMap arrivals = new Long2LongHashMap(NONE);

        private long row = NONE;
        private long arrival;
        private boolean slept;
        private long overtakes;
        private boolean counting;

        @Override
        public void counted(Counter counter, int tableId, long tid) {
            switch (counter) {
                case HEAP_UPDATE, HEAP_DELETE, HEAP_LOCK_TUPLE -> comeTo(rowAt(tableId, tid));
                case XACT_SLEEP, TUPLE_LOCK_SLEEP, VARIANT_LOCK_SLEEP -> {
                    if (!slept && row != NONE) {
                        slept = true;
                        sleepers.add(this);
                    }
                }
                case ROWS_UPDATED -> {
                    follow(tableId, tid, row);
                    changeRow();
                }
                case ROWS_DELETED -> changeRow();
                case ROWS_INSERTED -> rowsOf(tableId).remove(tid);
                case COMMITS, ROLLBACKS -> {
                    leaveRow();
                    arrivals.clear();
                }
                default -> {}
            }
        }

        void beginCounting() {
            counting = true;
        }

        long overtakes() {
            return overtakes;
        }

        private void comeTo(long next) {
            if (next != row) {
                leaveRow();
                row = next;
                arrivals.putIfAbsent(row, ++lastNumber);
                arrival = arrivals.get(row);
            }
        }

        private void changeRow() {
            for (int i = 0; counting && i < sleepers.size(); i++) {
                if (sleepers.get(i).row == row && sleepers.get(i).arrival < arrival) {
                    overtakes++;
                    break;
                }
            }
            leaveRow();
        }

        private void leaveRow() {
            if (slept) {
                sleepers.remove(this);
            }
            slept = false;
            row = NONE;
        }
    }
}
