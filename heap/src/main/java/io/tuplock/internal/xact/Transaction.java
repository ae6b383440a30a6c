package io.tuplock.internal.xact;

import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.wal.BackendLog;
import io.tuplock.internal.wal.WriteAheadLog;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One backend's transaction: its nested levels and their xids, its command id, and its view of other transactions.
 * Level 0 is the top. The object is reused, and between transactions it is an empty level 0.
 */
public final class Transaction {
    /** Told of each new xid before any header carries it, so that others will find its lock to wait on. */
    @FunctionalInterface
    public interface XidListener {
        void assigned(int xid, int level);
    }

    private final ProcArray procArray;
    private final Proc proc;
    private final ProcEntry me;
    private final BackendLog log;
    private final XidListener listener;
    private final Horizon horizon;
    private final ComboCids comboCids = new ComboCids();
    private final List<Snapshot> held = new ArrayList<>();

    private int[] xids = new int[4];
    private int level;
    private int commandId;
    private boolean commandIdUsed;
    private long serial;
    private boolean snapshotsInUse;

    // The last outcome looked up in this transaction. Neighbouring versions often share an xid.
    private int cachedXid;
    private XactStatus cachedStatus = XactStatus.ABORTED;

    private int lastFoundEnded;
    private long latestSeen;

    // The commit that is visible and not yet settled, if there is one.
    private int earlyXid;
    private int earlySubxidCount;

    public Transaction(ProcArray procArray, Proc proc, BackendLog log, XidListener listener) {
        this.procArray = procArray;
        this.proc = proc;
        this.log = log;
        this.listener = listener;
        me = procArray.add(proc);
        horizon = new Horizon(procArray, proc);
        horizon.update();
    }

    public int level() {
        return level;
    }

    /** Differs from one transaction of this backend to the next. */
    public long serial() {
        return serial;
    }

    /** The top xid, or none if nothing has needed one yet. */
    public int topXid() {
        return xids[0];
    }

    /** The innermost level's xid, given out now if need be, after those of its parents. */
    public int currentXid() {
        if (xids[level] == Xid.NONE) {
            int first = level;
            while (first > 0 && xids[first - 1] == Xid.NONE) {
                first--;
            }
            for (int at = first; at <= level; at++) {
                xids[at] = procArray.assignXid(me, at > 0);
                listener.assigned(xids[at], at);
            }
        }
        return xids[level];
    }

    /** Whether the xid is the top transaction's, or that of a subtransaction that has not rolled back. */
    public boolean isMine(int xid) {
        return xid != Xid.NONE && (xid == xids[0] || me.indexOfSubxid(xid) >= 0);
    }

    /** Mirrors TransactionIdIsInProgress. My own xids are running. */
    public boolean isRunning(int xid) {
        return isMine(xid) || runningTopXid(xid) != Xid.NONE;
    }

    /** The top xid of the transaction that {@code xid} belongs to, or none if it has ended. */
    public int runningTopXid(int xid) {
        if (xid == Xid.NONE || xid == cachedXid || xid == lastFoundEnded || horizon.endedBeforeLatestSnapshot(xid)) {
            return Xid.NONE;
        }
        int top = procArray.runningTopXid(proc, xid);
        lastFoundEnded = top == Xid.NONE ? xid : lastFoundEnded;
        return top;
    }

    /** The outcome of an xid that is known to have ended. */
    public boolean didCommit(int xid) {
        assert !isMine(xid) : "xid " + xid + " is this transaction's, and has no outcome yet";
        if (xid != cachedXid) {
            cachedStatus = procArray.commitLog().status(proc, xid);
            cachedXid = xid;
            if (cachedStatus == XactStatus.EARLY) {
                latestSeen = Math.max(latestSeen, procArray.commitLog().position(xid, cachedStatus));
            }
        }
        return cachedStatus != XactStatus.ABORTED;
    }

    /** Whether the xid just looked up has a commit that may not be flushed, so that {@link #mayHint} must be asked. */
    public boolean foundUnflushedCommit() {
        return cachedStatus.awaitsFlush();
    }

    /**
     * Whether that commit may be hinted on a page. A page is written only after its own last record, so a hint there is
     * safe if that record is later than the commit's. An unlogged page has none. Mirrors SetHintBits.
     */
    public boolean mayHint(long pagePosition) {
        assert cachedStatus.awaitsFlush() : "the last outcome was " + cachedStatus;
        if (cachedStatus == XactStatus.EARLY) {
            return false;
        }
        long position = procArray.commitLog().position(cachedXid, cachedStatus);
        return pagePosition == WriteAheadLog.NONE
                || pagePosition >= position
                || !log.keepsHintsWaiting(position)
                || procArray.peekNextXid() - cachedXid > CommitLog.XIDS_WITH_POSITIONS;
    }

    /** The last position that must be flushed for the early commits that this transaction has seen, or none. */
    public long latestSeen() {
        return latestSeen;
    }

    public boolean didAbort(int xid) {
        return !isRunning(xid) && !didCommit(xid);
    }

    public Horizon horizon() {
        return horizon;
    }

    public ComboCids comboCids() {
        return comboCids;
    }

    /** The id of a command that writes or locks. */
    public int useCommandId() {
        commandIdUsed = true;
        return commandId;
    }

    /** Makes this command's changes visible to the next. Mirrors CommandCounterIncrement. */
    public void incrementCommandCounter() {
        if (commandIdUsed) {
            if (commandId == Integer.MAX_VALUE) {
                throw new TuplockException(
                        SqlState.PROGRAM_LIMIT_EXCEEDED, "cannot have more than 2^31-1 commands in a transaction");
            }
            commandId++;
            commandIdUsed = false;
        }
    }

    /** Fills a snapshot. The first one holds back the horizon until {@link #releaseSnapshots}. */
    public void takeSnapshot(Snapshot snapshot) {
        log.runWriterIfDue();
        procArray.fill(me, snapshot, horizon);
        snapshotsInUse = true;
        horizon.tookSnapshot(snapshot);
        advanceSnapshot(snapshot);
    }

    /** Accounts for the snapshot that PostgreSQL takes at Bind, to read the parameters. */
    public void chargeBindSnapshot() {
        procArray.passForSnapshot(proc);
    }

    /** Lets a snapshot see this transaction's commands so far, and nothing else that is new. */
    public void advanceSnapshot(Snapshot snapshot) {
        snapshot.commandId = commandId;
    }

    /**
     * Copies a snapshot that is in use, as a portal does. The copy holds back the horizon across statements and errors,
     * until {@link #release} or the end of the top transaction. Mirrors RegisterSnapshot.
     */
    public Snapshot hold(Snapshot snapshot) {
        assert me.xmin != Xid.NONE && !Xid.precedes(snapshot.xmin, me.xmin) : "the snapshot has been released";
        Snapshot copy = new Snapshot().copyFrom(snapshot);
        held.add(copy);
        return copy;
    }

    /** Lets go of a held snapshot, unless its transaction has ended. A snapshot that is still in use keeps its xmin. */
    public void release(Snapshot copy) {
        if (held.remove(copy) && !snapshotsInUse) {
            releaseSnapshots();
        }
    }

    /** Ends the use of every snapshot but the held ones. */
    public void releaseSnapshots() {
        snapshotsInUse = false;
        int xmin = Xid.NONE;
        for (int i = 0; i < held.size(); i++) {
            xmin = Xid.older(xmin, held.get(i).xmin);
        }
        procArray.advanceXmin(me, xmin);
    }

    public void beginSubtransaction() {
        if (++level == xids.length) {
            xids = Arrays.copyOf(xids, 2 * level);
        }
        xids[level] = Xid.NONE;
    }

    /** Ends the innermost level, whose xid goes on running and shares its parent's fate. Returns that xid, or none. */
    public int commitSubtransaction() {
        assert level > 0 : "no subtransaction is open";
        return xids[level--];
    }

    /** Aborts the innermost level, with the children that it took in. */
    public void abortSubtransaction() {
        assert level > 0 : "no subtransaction is open";
        endXid(xids[level--], XactStatus.ABORTED, WriteAheadLog.NONE);
    }

    /** Ends the top transaction, with any levels still open, and with no flush to wait for. */
    public void end(boolean commit) {
        end(commit ? XactStatus.COMMITTED : XactStatus.ABORTED, WriteAheadLog.NONE);
    }

    /** The same, with the position that an asynchronous or early commit needs flushed. An early one must be settled. */
    public void end(XactStatus status, long position) {
        assert earlyXid == Xid.NONE : "the last early commit was never settled";
        assert status.awaitsFlush() == (position != WriteAheadLog.NONE) : status + " at " + position;
        assert !status.awaitsFlush() || xids[0] != Xid.NONE : status + " without an xid";
        if (status == XactStatus.EARLY) {
            earlyXid = xids[0];
            earlySubxidCount = me.subxidCount;
            log.beforeEarlyCommit();
        }
        endXid(xids[0], status, position);
        held.clear();
        if (status != XactStatus.EARLY) {
            releaseSnapshots();
        }
        log.endTransaction();
        latestSeen = WriteAheadLog.NONE;
        level = 0;
        xids[0] = Xid.NONE;
        commandId = 0;
        commandIdUsed = false;
        cachedXid = Xid.NONE;
        lastFoundEnded = Xid.NONE;
        cachedStatus = XactStatus.ABORTED;
        comboCids.clear();
        serial++;
    }

    /** Makes an early commit an ordinary one, once its flush is over, and lets the horizon pass it. */
    public void settleEarlyCommit(XactStatus status, long position) {
        assert earlyXid != Xid.NONE : "no commit is early";
        assert status == XactStatus.COMMITTED || status == XactStatus.ASYNCHRONOUS : "cannot settle as " + status;
        procArray.commitLog().record(proc, earlyXid, me.subxids, earlySubxidCount, status, position);
        earlyXid = Xid.NONE;
        releaseSnapshots();
    }

    /** Leaves the proc array, between transactions. */
    public void close() {
        procArray.remove(me);
    }

    private void endXid(int xid, XactStatus status, long position) {
        if (xid != Xid.NONE) {
            if (status == XactStatus.ABORTED) {
                log.insertAbort();
            }
            procArray.commitLog().record(proc, xid, me.subxids, me.subxidCount, status, position);
            procArray.end(me, xid, earlyXid);
        }
    }
}
