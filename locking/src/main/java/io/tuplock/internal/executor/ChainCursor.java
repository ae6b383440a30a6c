package io.tuplock.internal.executor;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.heapam.Failure;
import io.tuplock.internal.heapam.HeapAm;
import io.tuplock.internal.heapam.LockIntent;
import io.tuplock.internal.heapam.VariantServices;
import io.tuplock.internal.heapam.XactWait;
import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.visibility.DirtyVerdict;
import io.tuplock.internal.visibility.Visibility;
import io.tuplock.internal.xact.Xid;
import io.tuplock.model.Counter;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TmResult;
import io.tuplock.model.TuplockException;
import io.tuplock.model.WaitPolicy;
import io.tuplock.variant.Variant;
import io.tuplock.variant.VariantRuntime;
import io.tuplock.variant.VersionCursor;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The steps of heapam_tuple_lock's search for the last version, for a variant to put in order. */
class ChainCursor implements VersionCursor {
    final Backend backend;
    final HeapAm heapAm;
    final EvalPlanQual epq;
    final VariantServices services;
    /** Filled in by a heap call on this cursor's version that fails. */
    final Failure failure = new Failure();

    private final HeapSession session;
    private final HeapTuple fetched = new HeapTuple();
    private @Nullable Relation relation;
    private int commandId;
    private RowLockMode mode = RowLockMode.EXCLUSIVE;
    private WaitPolicy policy = WaitPolicy.WAIT;
    private LockIntent intent = LockIntent.WRITE;

    private long tid;
    private int priorUpdater;
    private boolean traversed;

    // What was last seen of the version at tid.
    private long ctid;
    private int xmin;
    private int updater;
    private int ownCommandId;

    ChainCursor(Backend backend, EvalPlanQual epq) {
        this.backend = backend;
        this.session = backend.heap();
        this.heapAm = backend.heapAm();
        this.services = backend.variantServices();
        this.epq = epq;
    }

    final void beginStatement(int commandId, WaitPolicy policy, LockIntent intent) {
        this.commandId = commandId;
        this.policy = policy;
        this.intent = intent;
    }

    /** The cursor takes steps from here until {@link #endRow}, or an error. */
    void beginRow(Relation relation, long tid, RowLockMode mode) {
        services.beginCalls();
        this.relation = relation;
        this.tid = tid;
        this.mode = mode;
        ctid = tid;
        traversed = false;
        backend.witness().asked(relation, tid, mode, policy, commandId);
    }

    /** {@code answer} is the version that the statement goes on with, if any. */
    final void endRow(@Nullable HeapTuple answer) {
        backend.witness().answered(answer);
        services.endCalls();
    }

    /** Ends a row that the statement has neither taken nor skipped, but will look for again. */
    final void withdrawRow() {
        backend.witness().withdrew();
        services.endCalls();
    }

    /** Takes over what a heap call that failed on this version saw. */
    final void noteFailure(RowLockMode neededMode) {
        mode = neededMode;
        backend.witness().needs(mode);
        ctid = failure.ctid();
        updater = failure.updater();
        ownCommandId = failure.cmax();
    }

    /** Refuses a search that stopped short of the last version, which would otherwise skip its row in silence. */
    final TmResult requireFinal(TmResult result, Variant variant) {
        if (result == TmResult.OK
                || result == TmResult.DELETED
                || result == TmResult.SELF_MODIFIED
                || (result == TmResult.WOULD_BLOCK && policy == WaitPolicy.SKIP_LOCKED)) {
            return result;
        }
        throw new TuplockException(
                SqlState.INTERNAL_ERROR,
                "variant " + variant.name() + " ended its search for the last version with " + result
                        + ", not OK, DELETED or SELF_MODIFIED");
    }

    /** Tests the statement's conditions on the version in the slot. */
    final boolean meetsConditions() {
        boolean passed = epq.recheck(tableId());
        if (!passed) {
            backend.witness().dropped(relation(), epq.slot().tuple().tid());
        }
        return passed;
    }

    final Relation relation() {
        return Objects.requireNonNull(relation);
    }

    final int commandId() {
        return commandId;
    }

    final boolean traversed() {
        return traversed;
    }

    /** After SELF_MODIFIED: whether this command did it, and not one that it set off. */
    final boolean wasModifiedByThisCommand() {
        return ownCommandId == commandId;
    }

    @Override
    public final VariantRuntime runtime() {
        return services;
    }

    @Override
    public final int tableId() {
        return relation().id();
    }

    @Override
    public final long tid() {
        return tid;
    }

    @Override
    public final RowLockMode mode() {
        return mode;
    }

    @Override
    public final void makeSlot() {
        services.requireInCall();
        epq.slot();
    }

    @Override
    public final TmResult lock(RowLockMode lockMode) {
        services.requireUnlatched();
        TmResult result =
                heapAm.heapLockTuple().lock(relation(), tid, commandId, lockMode, policy, intent, epq.slot(), failure);
        if (result == TmResult.INVISIBLE) {
            throw new TuplockException(SqlState.INTERNAL_ERROR, "attempted to lock invisible tuple");
        }
        if (result != TmResult.OK) {
            noteFailure(mode);
        }
        return result;
    }

    @Override
    public final void read() {
        services.requireUnlatched();
        heapAm.fetchRowVersion(relation(), tid, epq.slot());
    }

    @Override
    public final boolean advance() {
        services.requireInCall();
        if (ctid == tid) {
            return false;
        }
        tid = ctid;
        priorUpdater = updater;
        traversed = true;
        return true;
    }

    @Override
    public final Fetched fetch() {
        services.requireUnlatched();
        if (tid == Tid.MOVED_PARTITIONS) {
            throw new TuplockException(
                    SqlState.SERIALIZATION_FAILURE,
                    "tuple to be locked was already moved to another partition due to concurrent update");
        }
        session.tally().count(Counter.CHAIN_FETCH, tableId(), tid);
        Buffer buffer = session.fetchLocked(relation(), tid, fetched);
        if (buffer == null) {
            return Fetched.MISSING;
        }
        Visibility visibility = session.visibility();
        DirtyVerdict verdict = visibility.dirty(fetched);
        xmin = fetched.rawXmin();
        ctid = fetched.ctid();
        boolean replaced = verdict == DirtyVerdict.GONE || verdict == DirtyVerdict.BEING_UPDATED;
        updater = replaced ? visibility.updater(fetched) : Xid.NONE;
        ownCommandId = session.transaction().isMine(xmin) ? visibility.cmin(fetched) : -1;
        session.buffers().unlockAndUnpin(buffer);
        if (verdict == DirtyVerdict.GONE) {
            return Fetched.SUPERSEDED;
        }
        return verdict == DirtyVerdict.BEING_UPDATED ? Fetched.BEING_UPDATED : Fetched.LIVE;
    }

    @Override
    public final boolean isMadeByPriorUpdater() {
        return xmin == priorUpdater;
    }

    @Override
    public final boolean isMadeByThisCommand() {
        return ownCommandId >= commandId;
    }

    @Override
    public final boolean awaitUpdater() {
        services.requireUnlatched();
        if (policy == WaitPolicy.WAIT) {
            session.tally().count(Counter.CHAIN_WAIT, tableId(), tid);
        }
        boolean ended = heapAm.xactWait().await(updater, policy, relation(), tid, XactWait.Purpose.FETCH_UPDATED);
        if (!ended) {
            XactWait.failIfNowait(policy, relation());
        }
        return ended;
    }
}
