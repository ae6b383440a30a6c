package io.tuplock.internal.sql.catalog;

import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.Proc;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/** What the sessions of one database share: the committed catalog, and the names that open transactions have taken. */
public final class SharedCatalog {
    private final Latch latch;
    private final Map<String, Integer> claims = new HashMap<>();

    /** Read without the latch. A reader that must not miss a change has waited for the writer's table lock. */
    private volatile Catalog committed = Catalog.EMPTY;

    public SharedCatalog(EngineRuntime runtime) {
        latch = runtime.newLatch(LatchKind.CATALOG, 0);
    }

    public Catalog committed() {
        return committed;
    }

    /** Tells the runtime of a look at {@link #committed} that no table lock orders. */
    void beforeLookup(Proc proc) {
        latch.beforeUnlatchedRead(proc);
    }

    /** Claims a name for an xid, and returns the xid that has the claim now. */
    int claim(Proc proc, String name, int xid) {
        latch.acquireExclusive(proc);
        int owner = claims.computeIfAbsent(name, free -> xid);
        latch.releaseExclusive(proc);
        return owner;
    }

    void giveUp(Proc proc, String name, int xid) {
        latch.acquireExclusive(proc);
        claims.remove(name, xid);
        latch.releaseExclusive(proc);
    }

    void publish(Proc proc, UnaryOperator<Catalog> change) {
        latch.acquireExclusive(proc);
        committed = change.apply(committed);
        latch.releaseExclusive(proc);
    }
}
