package io.tuplock.internal.multixact;

import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.stats.Tally;
import io.tuplock.internal.wal.BackendLog;
import io.tuplock.internal.xact.Transaction;
import io.tuplock.model.Counter;

/** One backend's access to multixacts. Within a transaction, a set that it has made or read keeps its id. */
public final class MultiXacts {
    private static final int CACHE_SIZE = 256;

    private final MultiXactStore store;
    private final Proc proc;
    private final Transaction transaction;
    private final BackendLog log;
    private final Tally tally;
    private final Members scratch = new Members();
    private final Members candidate = new Members();
    private final Members proposed = new Members();

    /** A ring of the multixacts seen in this transaction, each an id above a hash of its members. */
    private long[] cache = new long[0];

    private int cached;
    private long cacheSerial;
    private long joinedSerial = -1;

    public MultiXacts(MultiXactStore store, Proc proc, Transaction transaction, BackendLog log, Tally tally) {
        this.store = store;
        this.proc = proc;
        this.transaction = transaction;
        this.log = log;
        this.tally = tally;
    }

    /** Mirrors GetMultiXactIdMembers. */
    public Members read(int id, Members into) {
        store.read(proc, id, into);
        if (!isCached(id)) {
            proc.charge(Step.MULTIXACT_READ);
            store.passLogs(proc);
            remember(id, into);
        }
        return into;
    }

    /** Accounts for MultiXactIdSetOldestMember, which a transaction's first change or lock of a row calls. */
    public void beforeXmax() {
        if (joinedSerial != transaction.serial()) {
            joinedSerial = transaction.serial();
            store.passGenLock(proc);
        }
    }

    public int updater(int id) {
        return read(id, scratch).updater();
    }

    public boolean anyRunning(int id) {
        read(id, scratch);
        for (int i = 0; i < scratch.size(); i++) {
            if (transaction.isRunning(scratch.xid(i))) {
                return true;
            }
        }
        return false;
    }

    public int create(int firstXid, MemberStatus firstStatus, int secondXid, MemberStatus secondStatus) {
        proposed.clear();
        proposed.add(firstXid, firstStatus);
        proposed.add(secondXid, secondStatus);
        return idOfProposed();
    }

    /** The multixact with one more member, and without those that no longer matter. Mirrors MultiXactIdExpand. */
    public int expand(int id, int xid, MemberStatus status) {
        read(id, scratch);
        proposed.clear();
        for (int i = 0; i < scratch.size(); i++) {
            int member = scratch.xid(i);
            if (member == xid && scratch.status(i) == status) {
                return id;
            }
            if (transaction.isRunning(member) || (scratch.status(i).isUpdate() && transaction.didCommit(member))) {
                proposed.add(member, scratch.status(i));
            }
        }
        proposed.add(xid, status);
        return idOfProposed();
    }

    private int idOfProposed() {
        int hash = proposed.contentHash();
        for (int i = 0, entries = cacheEntries(); i < entries; i++) {
            if ((int) cache[i] == hash) {
                int id = (int) (cache[i] >> 32);
                store.read(proc, id, candidate);
                if (candidate.sameAs(proposed)) {
                    return id;
                }
            }
        }
        proc.charge(Step.MULTIXACT_CREATE);
        int id = store.create(proc, proposed);
        log.insert(); // Even for an unlogged table, so this transaction's commit will wait for a flush.
        tally.count(Counter.MULTIXACTS_CREATED);
        tally.add(Counter.MULTIXACT_MEMBERS, proposed.size());
        remember(id, proposed);
        return id;
    }

    private boolean isCached(int id) {
        for (int i = 0, entries = cacheEntries(); i < entries; i++) {
            if ((int) (cache[i] >> 32) == id) {
                return true;
            }
        }
        return false;
    }

    private int cacheEntries() {
        if (cacheSerial != transaction.serial()) {
            cacheSerial = transaction.serial();
            cached = 0;
        }
        return Math.min(cached, CACHE_SIZE);
    }

    private void remember(int id, Members members) {
        if (cache.length == 0) {
            cache = new long[CACHE_SIZE];
        }
        cache[cached++ % CACHE_SIZE] = (long) id << 32 | Integer.toUnsignedLong(members.contentHash());
    }
}
