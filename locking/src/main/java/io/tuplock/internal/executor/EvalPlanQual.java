package io.tuplock.internal.executor;

import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.TupleFilter;
import io.tuplock.internal.tuple.TupleSlot;
import io.tuplock.model.Counter;
import org.jspecify.annotations.Nullable;

/** One statement's recheck state. The slot and the plan are each made when first asked for, and kept to its end. */
final class EvalPlanQual {
    private final HeapSession session;
    private TupleFilter conditions = TupleFilter.ALL;
    private @Nullable TupleSlot slot;
    private boolean started;

    EvalPlanQual(HeapSession session) {
        this.session = session;
    }

    void begin(TupleFilter conditions) {
        end();
        this.conditions = conditions;
    }

    /** The lazy slot. It is really allocated, since what that costs is one of the things that variants differ in. */
    TupleSlot slot() {
        if (slot == null) {
            session.tally().count(Counter.EPQ_SLOT_CREATE);
            session.proc().charge(Step.SLOT_CREATE);
            slot = new TupleSlot(session.buffers());
        }
        return slot;
    }

    boolean isSlotFilled() {
        return slot != null && !slot.isEmpty();
    }

    /** Mirrors EvalPlanQualBegin. */
    void start() {
        if (!started) {
            started = true;
            session.tally().count(Counter.EPQ_START);
            session.proc().charge(Step.RECHECK_START);
        }
    }

    boolean recheck(int tableId) {
        start();
        HeapTuple version = slot().tuple();
        session.tally().count(Counter.EPQ_RECHECK, tableId, version.tid());
        session.proc().charge(Step.RECHECK);
        return conditions.test(version);
    }

    void end() {
        if (slot != null) {
            slot.clear();
            slot = null;
        }
        started = false;
    }
}
