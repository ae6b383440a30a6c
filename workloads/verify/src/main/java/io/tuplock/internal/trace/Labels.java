package io.tuplock.internal.trace;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.table.Storage;
import io.tuplock.internal.xact.Xid;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What a timeline calls xids and row versions. */
public final class Labels {
    private final Storage storage;
    private final Supplier<Stream<Backend>> backends;
    private final Map<Integer, String> xidOwners = new HashMap<>();

    public Labels(Storage storage, Supplier<Stream<Backend>> backends) {
        this.storage = storage;
        this.backends = backends;
    }

    /** An xid is first seen while its owner runs, and keeps that name after it has ended. */
    String xid(int xid) {
        backends.get()
                .filter(backend -> backend.heap().transaction().isMine(xid))
                .forEach(owner -> xidOwners.put(xid, owner.proc().name() + "/"));
        return xidOwners.getOrDefault(xid, "") + Xid.toString(xid);
    }

    /** The table is named only if there are several. */
    public String tid(Relation relation, long tid) {
        return (storage.relations().size() > 1 ? relation.name() : "") + Tid.toString(tid);
    }
}
