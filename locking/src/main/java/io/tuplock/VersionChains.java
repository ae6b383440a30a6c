package io.tuplock;

import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.BufferAccess;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.model.Row;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Lists a table's stored versions in chain order. It sets no hint bit and prunes nothing. */
final class VersionChains {
    private VersionChains() {}

    /** The caller holds a lock on the table. */
    static List<RowVersion> read(HeapSession session, Table table, Predicate<Row> wanted) {
        Map<Long, RowVersion> byTid = new LinkedHashMap<>();
        Lease lease = new Lease();
        TupleRow row = new TupleRow(lease);
        lease.take();
        try {
            for (int block = 0; block < table.pageCount(); block++) {
                for (HeapTuple copy : copyPage(session.buffers(), table, block)) {
                    if (wanted.test(row.of(table).on(copy))) {
                        byTid.put(copy.tid(), new RowVersion(copy, TupleRow.valuesOf(row)));
                    }
                }
            }
        } finally {
            lease.giveUp();
        }
        return inChainOrder(session, byTid);
    }

    private static List<HeapTuple> copyPage(BufferAccess buffers, Table table, int block) {
        List<HeapTuple> copies = new ArrayList<>();
        HeapTuple tuple = new HeapTuple();
        Buffer buffer = buffers.pin(table.relation.buffer(block));
        buffers.lockSharedUncounted(buffer);
        for (int line = 1; line <= buffer.page().lineCount(); line++) {
            if (tuple.wrap(table.relation.desc(), buffer, line)) {
                copies.add(tuple.copy());
            }
        }
        buffers.unlockAndUnpin(buffer);
        return copies;
    }

    private static List<RowVersion> inChainOrder(HeapSession session, Map<Long, RowVersion> byTid) {
        Map<RowVersion, RowVersion> successors = new LinkedHashMap<>();
        Set<Long> hasPredecessor = new HashSet<>();
        for (RowVersion version : byTid.values()) {
            RowVersion next = byTid.get(version.tuple.ctid());
            if (next != null
                    && next != version
                    && next.tuple.rawXmin() == session.visibility().updater(version.tuple)
                    && hasPredecessor.add(next.tuple.tid())) {
                successors.put(version, next);
            }
        }
        List<RowVersion> ordered = new ArrayList<>();
        for (RowVersion first : byTid.values()) {
            if (!hasPredecessor.contains(first.tuple.tid())) {
                for (RowVersion version = first; version != null; version = successors.get(version)) {
                    ordered.add(version);
                }
            }
        }
        return ordered;
    }
}
