package io.tuplock.internal.calibration;

import static io.tuplock.internal.calibration.Rig.BALANCE;
import static io.tuplock.internal.calibration.Rig.KEY;

import io.tuplock.Session;
import io.tuplock.Statement;
import io.tuplock.Table;
import io.tuplock.internal.access.Internals;
import io.tuplock.internal.lmgr.LockKind;
import io.tuplock.internal.lmgr.Locker;
import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.BufferAccess;
import io.tuplock.internal.runtime.Step;
import io.tuplock.model.LockMode;
import io.tuplock.model.RowLockMode;
import java.util.List;
import java.util.function.Function;

/**
 * A small job, and the steps that it prices. Steps that come together share its time as they do in PostgreSQL.
 *
 * @param setUp makes what the job needs, and returns the job
 */
record Rung(String description, Function<Rig, Runnable> setUp, List<Step> steps) {
    private static final int ROWS = 1000;

    static final Rung UPDATE_BY_KEY = rung(
            "an update by key",
            rig -> byKey(rig, increment(rig.table(ROWS, 0))),
            Step.UPDATE_ROW,
            Step.UPDATE_FINDS_UPDATED,
            Step.INSERT_ROW,
            Step.FETCH,
            Step.PRUNE_VERSION,
            Step.PRUNE_KEPT_VERSION,
            Step.EXTEND_PAGE);

    static final List<Rung> LADDER = List.of(
            rung("pinning a page", Rung::pin, Step.PIN),
            rung("an advisory lock", Rung::advisoryLock, Step.HEAVYWEIGHT_LOCK, Step.LOCK_TABLE, Step.LOCK_WAITER),
            rung("reading the entries of 500 backends", Rung::horizon, Step.SNAPSHOT_PER_TRANSACTION),
            rung("an empty transaction", Rung::emptyTransaction, Step.TRANSACTION),
            rung(
                    "a select from an empty table",
                    rig -> scan(rig, rig.table(0, 0)),
                    Step.BIND,
                    Step.STATEMENT,
                    Step.STATEMENT_END,
                    Step.TABLE_LOCK_FAST_PATH,
                    Step.SNAPSHOT),
            rung(
                    "a scan of full pages",
                    rig -> scan(rig, rig.table(ROWS, 0)),
                    Step.SCAN_VISIBLE_ROW,
                    Step.OPERATOR,
                    Step.HOLD_ROW,
                    Step.SORT_COMPARISON,
                    Step.HASH_LOOKUP,
                    Step.JOIN_PAIR,
                    Step.AGGREGATE_ROW),
            rung("a scan of pages with one row", rig -> scan(rig, rig.table(50, 5000)), Step.SCAN_PAGE),
            rung("a scan of dead versions", Rung::scanDead, Step.SCAN_VERSION, Step.SCAN_EMPTY_LINE, Step.INDEX_ENTRY),
            rung(
                    "a select by key",
                    rig -> byKey(rig, rig.table(ROWS, 0).select()),
                    Step.INDEX_LOOKUP,
                    Step.INDEX_INSERT),
            rung(
                    "a select for update",
                    rig -> byKey(rig, rig.table(ROWS, 0).select().lock(RowLockMode.EXCLUSIVE)),
                    Step.LOCK_ROW,
                    Step.LOCK_FINDS_UPDATED,
                    Step.DELETE_ROW,
                    Step.SLOT_CREATE),
            UPDATE_BY_KEY,
            rung("an update that meets a conflict", Rung::conflict, Step.RECHECK_START, Step.RECHECK),
            rung("two key-share locks on a row", Rung::sharedLocks, Step.MULTIXACT_CREATE, Step.MULTIXACT_READ));

    private static Rung rung(String description, Function<Rig, Runnable> setUp, Step... steps) {
        return new Rung(description, setUp, List.of(steps));
    }

    private static Runnable pin(Rig rig) {
        Buffer page = Internals.relation(rig.table(1, 0)).buffer(0);
        BufferAccess buffers = rig.backend().heap().buffers();
        return () -> buffers.unpin(buffers.pin(page));
    }

    private static Runnable advisoryLock(Rig rig) {
        Locker locker = rig.backend().locker();
        return () -> {
            locker.acquire(LockKind.ADVISORY, 0, 1, LockMode.EXCLUSIVE, Locker.SESSION, true);
            locker.releaseSessionLock(LockKind.ADVISORY, 0, 1, LockMode.EXCLUSIVE);
        };
    }

    private static Runnable horizon(Rig rig) {
        for (int i = 1; i < 500; i++) {
            rig.anotherSession();
        }
        return rig.backend().heap().transaction().horizon()::update;
    }

    private static Runnable emptyTransaction(Rig rig) {
        return () -> {
            rig.session.begin();
            rig.session.commit();
        };
    }

    private static Runnable scan(Rig rig, Table table) {
        Statement findsNothing = table.select().where((row, args) -> row.getInt(KEY) == args.getInt(0));
        return () -> rig.session.executeUnboxed(findsNothing, -1);
    }

    /** The pages keep room to spare, so nothing prunes them. */
    private static Runnable scanDead(Rig rig) {
        Table table = rig.table(10 * ROWS, 0);
        rig.session.execute(table.delete());
        return scan(rig, table);
    }

    private static Runnable byKey(Rig rig, Statement statement) {
        Statement keyed = statement.byKey();
        return () -> rig.session.executeUnboxed(keyed, rig.nextKey(ROWS));
    }

    static Statement increment(Table table) {
        return table.update((old, row, args) -> row.setInt(BALANCE, old.getInt(BALANCE) + 1));
    }

    /** A rival updates the row between the scan that finds it and the update. */
    private static Runnable conflict(Rig rig) {
        Table table = rig.table(ROWS, 0);
        Session rival = rig.anotherSession();
        Statement rivals = increment(table).byKey();
        boolean[] rechecking = {false};
        return byKey(rig, increment(table).where((row, args) -> {
            if (!rechecking[0]) {
                rival.executeUnboxed(rivals, args.getLong(0));
            }
            rechecking[0] = !rechecking[0];
            return true;
        }));
    }

    private static Runnable sharedLocks(Rig rig) {
        Statement share =
                rig.table(ROWS, 0).select().lock(RowLockMode.KEY_SHARE).byKey();
        Session other = rig.anotherSession();
        return () -> {
            long key = rig.nextKey(ROWS);
            other.begin();
            other.executeUnboxed(share, key);
            rig.session.executeUnboxed(share, key);
            other.commit();
        };
    }
}
