package io.tuplock.internal.scenario;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.multixact.MemberStatus;
import io.tuplock.internal.multixact.Members;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.table.Storage;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.Infomask;
import io.tuplock.internal.xact.Xid;
import io.tuplock.model.TmResult;
import io.tuplock.variant.ForwardingVariant;
import io.tuplock.variant.RowChange;
import io.tuplock.variant.Variant;
import io.tuplock.variant.VersionCursor;

/**
 * Holds a variant to two promises that clients see only by luck: a row that SELECT ... FOR returns is locked, and so is
 * one that failed its recheck. It also looks for conflicting holders in the header of each row that is written.
 */
final class CheckedVariant implements ForwardingVariant {
    private final Variant variant;
    private final Execution execution;

    CheckedVariant(Variant variant, Execution execution) {
        this.variant = variant;
        this.execution = execution;
    }

    @Override
    public TmResult lockLastVersion(VersionCursor cursor) {
        TmResult result = variant.lockLastVersion(cursor);
        if (result == TmResult.OK) {
            requireLock(cursor, " is about to return ");
        }
        return result;
    }

    @Override
    public boolean recheck(RowChange row) {
        boolean passes = variant.recheck(row);
        if (!passes) {
            requireLock(row, " failed its recheck, and so must keep a lock on ");
        }
        return passes;
    }

    @Override
    public void afterRow(RowChange row) {
        if (row.wasWritten()) {
            requireNoConflict(holders(row), row);
        }
        variant.afterRow(row);
    }

    private void requireLock(VersionCursor cursor, String why) {
        Backend me = execution.engine().backends().stream()
                .filter(backend -> backend.variantServices() == cursor.runtime())
                .findAny()
                .orElseThrow();
        Members holders = holders(cursor);
        requireNoConflict(holders, cursor);
        String held = "no lock";
        for (int i = 0; i < holders.size(); i++) {
            if (me.heap().transaction().isMine(holders.xid(i))) {
                if (holders.status(i).mode().isAtLeast(cursor.mode())) {
                    return;
                }
                held = "only " + holders.status(i).mode();
            }
        }
        execution.fail(
                Fault.Kind.LOCK_MISSING,
                me.proc().name() + why + Tid.toString(cursor.tid()) + " in mode " + cursor.mode() + ", but holds "
                        + held);
    }

    private void requireNoConflict(Members holders, VersionCursor cursor) {
        for (int i = 0; i < holders.size(); i++) {
            for (int j = 0; j < i; j++) {
                int one = storage().procArray().peekRunningTopXid(holders.xid(i));
                int other = storage().procArray().peekRunningTopXid(holders.xid(j));
                if (one != Xid.NONE
                        && other != Xid.NONE
                        && one != other
                        && holders.status(i)
                                .mode()
                                .conflictsWith(holders.status(j).mode())) {
                    execution.fail(
                            Fault.Kind.LOCK_CONFLICT,
                            "running transactions " + other + " and " + one + " hold " + Tid.toString(cursor.tid())
                                    + " as " + holders.status(j) + " and " + holders.status(i));
                }
            }
        }
    }

    /** No other backend is running, so the header needs no page lock. */
    private Members holders(VersionCursor cursor) {
        Relation relation = execution.engine().relation(cursor.tableId()).orElseThrow();
        HeapTuple tuple = new HeapTuple();
        Members holders = new Members();
        boolean stored = tuple.wrap(relation.desc(), relation.buffer(Tid.block(cursor.tid())), Tid.line(cursor.tid()));
        if (stored && !tuple.has(Infomask.XMAX_INVALID)) {
            if (tuple.xmaxIsMulti()) {
                storage().multiXactStore().peek(tuple.rawXmax(), holders);
            } else {
                holders.add(tuple.rawXmax(), MemberStatus.of(Infomask.lockMode(tuple.bits()), tuple.hasUpdater()));
            }
        }
        return holders;
    }

    private Storage storage() {
        return execution.engine().storage();
    }

    @Override
    public Variant base() {
        return variant;
    }
}
