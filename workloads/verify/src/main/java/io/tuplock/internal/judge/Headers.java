package io.tuplock.internal.judge;

import io.tuplock.internal.judge.ModelRow.Version;
import io.tuplock.internal.multixact.MemberStatus;
import io.tuplock.internal.multixact.Members;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.table.Storage;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.Infomask;
import io.tuplock.internal.xact.Transaction;
import io.tuplock.internal.xact.Xid;
import io.tuplock.model.RowLockMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the reference's version for a stored one. No other backend is running, so headers need no page lock. */
final class Headers {
    /** A line that is pruned and used again holds a version with another xmin. */
    private record Identity(Relation relation, long tid, int xmin) {}

    private final Storage storage;
    private final Map<Identity, Version> versions = new HashMap<>();
    private final Map<Relation, List<ModelRow>> rows = new HashMap<>();
    private final HeapTuple tuple = new HeapTuple();
    private final Members members = new Members();
    private int firstXidOfSessions;

    Headers(Storage storage) {
        this.storage = storage;
    }

    /** The setup is over. */
    void sessionsBegin() {
        firstXidOfSessions = storage.procArray().peekNextXid();
    }

    /** The rows that anyone has asked for. */
    List<ModelRow> rowsOf(Relation relation) {
        return rows.getOrDefault(relation, List.of());
    }

    /** The version at a TID. One that no update has made is the first of a new row. */
    Version findOrAdd(Relation relation, long tid) {
        Version version = find(relation, tid);
        if (version == null) {
            boolean old = moveTo(relation, tid) && Xid.precedes(tuple.rawXmin(), firstXidOfSessions);
            ModelRow row = new ModelRow(31L * relation.id() + tid, old);
            rows.computeIfAbsent(relation, unused -> new ArrayList<>()).add(row);
            version = add(relation, row, tid);
            version.replacedUnseen = moveTo(relation, tid) && tuple.hasUpdater();
        }
        return version;
    }

    @Nullable
    Version find(Relation relation, long tid) {
        return versions.get(identify(relation, tid));
    }

    /** A version that is still as it was stored: not, for one, the same TID in another table. */
    @Nullable
    Version find(Relation relation, HeapTuple stored) {
        return moveTo(relation, stored.tid()) && tuple.buffer() == stored.buffer()
                ? find(relation, stored.tid())
                : null;
    }

    Version add(Relation relation, ModelRow row, long tid) {
        Version version = row.add(tid);
        versions.put(identify(relation, tid), version);
        return version;
    }

    /** The strongest mode in which a header says that a transaction holds it. */
    @Nullable
    RowLockMode modeOf(Transaction transaction, Relation relation, long tid) {
        members.clear();
        if (moveTo(relation, tid) && !tuple.has(Infomask.XMAX_INVALID)) {
            if (tuple.xmaxIsMulti()) {
                storage.multiXactStore().peek(tuple.rawXmax(), members);
            } else {
                members.add(tuple.rawXmax(), MemberStatus.of(Infomask.lockMode(tuple.bits()), tuple.hasUpdater()));
            }
        }
        RowLockMode strongest = null;
        for (int i = 0; i < members.size(); i++) {
            RowLockMode mode = members.status(i).mode();
            if (transaction.isMine(members.xid(i)) && (strongest == null || mode.isAtLeast(strongest))) {
                strongest = mode;
            }
        }
        return strongest;
    }

    private Identity identify(Relation relation, long tid) {
        return new Identity(relation, tid, moveTo(relation, tid) ? tuple.rawXmin() : 0);
    }

    private boolean moveTo(Relation relation, long tid) {
        return Integer.compareUnsigned(Tid.block(tid), relation.peekPageCount()) < 0
                && tuple.wrap(relation.desc(), relation.buffer(Tid.block(tid)), Tid.line(tid));
    }
}
