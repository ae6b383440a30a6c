package io.tuplock.internal.sql.function;

import static io.tuplock.internal.sql.type.SqlType.BOOL;
import static io.tuplock.internal.sql.type.SqlType.INT4;
import static io.tuplock.internal.sql.type.SqlType.INT4_ARRAY;

import io.tuplock.internal.lmgr.LockInfo;
import io.tuplock.internal.lmgr.LockKind;
import io.tuplock.internal.page.Tid;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What lets a user watch a conflict: who holds and awaits which lock, and the counters. */
final class LockViews {
    private static final String LOCK_COLUMNS =
            "locktype text, database oid, relation oid, page int4, tuple int2, virtualxid text, transactionid xid, classid oid, objid oid, objsubid int2, pid int4, mode text, granted bool, fastpath bool";
    private static final String COUNTER_COLUMNS = "name text, total int8, session int8";

    private LockViews() {}

    static void addTo(Functions functions) {
        functions.add(TableFunction.view(
                "pg_locks", LOCK_COLUMNS, context -> locks(context).stream().map(LockViews::row)));
        functions.add(TableFunction.view("tuplock_counters", COUNTER_COLUMNS, context -> {
            Map<String, Long> mine = context.backend().counters().asMap();
            return context.backend().engine().counters().asMap().entrySet().stream()
                    .map(total -> new Object[] {total.getKey(), total.getValue(), mine.get(total.getKey())});
        }));
        functions.add(SqlFunction.of(
                "pg_blocking_pids", List.of(INT4), INT4_ARRAY, (context, a) -> blockers(context, (Integer) a[0])));
        functions.add(SqlFunction.of(
                "pg_isolation_test_session_is_blocked",
                List.of(INT4, INT4_ARRAY),
                BOOL,
                (context, a) -> blockers(context, (Integer) a[0]).stream().anyMatch(((List<?>) a[1])::contains)));
    }

    private static List<LockInfo> locks(CallContext context) {
        return context.backend().engine().lockManager().locks(context.backend().proc()).stream()
                .filter(lock -> lock.kind() != LockKind.INDEX)
                .toList();
    }

    private static List<Integer> blockers(CallContext context, int pid) {
        return locks(context).stream()
                .filter(lock -> lock.pid() == pid && !lock.granted())
                .flatMap(lock -> lock.blockers().stream())
                .distinct()
                .toList();
    }

    private static @Nullable Object[] row(LockInfo lock) {
        LockKind kind = lock.kind();
        boolean onTuple = kind == LockKind.TUPLE;
        boolean onXid = kind == LockKind.TRANSACTION;
        boolean byNumber = kind == LockKind.ADVISORY || kind == LockKind.VARIANT;
        long lowKey = Integer.toUnsignedLong((int) lock.key());
        return new @Nullable Object[] {
            kind.label(),
            onXid ? null : Long.valueOf(LockKind.DATABASE_OID),
            onXid || byNumber ? null : Long.valueOf(lock.space()),
            onTuple ? Tid.block(lock.key()) : null,
            onTuple ? (short) Tid.line(lock.key()) : null,
            null,
            onXid ? lowKey : null,
            byNumber ? lock.key() >>> Integer.SIZE : null,
            byNumber ? lowKey : null,
            byNumber ? (short) lock.space() : null,
            lock.pid(),
            lock.mode().label(),
            lock.granted(),
            lock.fastPath()
        };
    }
}
