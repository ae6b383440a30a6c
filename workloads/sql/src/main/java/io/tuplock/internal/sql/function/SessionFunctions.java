package io.tuplock.internal.sql.function;

import static io.tuplock.internal.sql.function.SqlFunction.stable;
import static io.tuplock.internal.sql.type.SqlType.BOOL;
import static io.tuplock.internal.sql.type.SqlType.INT4;
import static io.tuplock.internal.sql.type.SqlType.INT8;
import static io.tuplock.internal.sql.type.SqlType.TEXT;
import static io.tuplock.internal.sql.type.SqlType.TIMESTAMPTZ;
import static io.tuplock.internal.sql.type.SqlType.VOID;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.lmgr.LockKind;
import io.tuplock.internal.lmgr.Locker;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.Notice;
import io.tuplock.internal.sql.type.Casts;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.sql.type.Timestamps;
import io.tuplock.internal.xact.Transaction;
import io.tuplock.internal.xact.Xid;
import io.tuplock.model.LockMode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Functions of the session: its settings, clock, transaction and advisory locks. */
final class SessionFunctions {
    private static final String NOTHING = "";
    private static final List<SqlType> NONE = List.of();

    private SessionFunctions() {}

    static void addTo(Functions functions) {
        addSettings(functions);
        addClock(functions);
        functions.add(stable(
                "pg_backend_pid", NONE, INT4, (session, a) -> session.backend().pid()));
        functions.add(stable(
                "version",
                NONE,
                TEXT,
                (session, a) -> "PostgreSQL " + session.settings().get("server_version")));
        Map.of("txid_current", INT8, "pg_current_xact_id", SqlType.XID8).forEach((name, type) -> {
            functions.add(stable(name, NONE, type, (session, a) -> topXid(session, true)));
            functions.add(stable(name + "_if_assigned", NONE, type, (session, a) -> topXid(session, false)));
        });
        for (String name : List.of("gen_random_uuid", "uuidv4", "uuid_generate_v4")) {
            functions.add(SqlFunction.of(name, NONE, SqlType.UUID, (session, a) -> {
                long random = session.backend().proc().random().nextLong();
                return uuid(session, (random & ~0xF000L) | 0x4000);
            }));
        }
        functions.add(SqlFunction.of("uuidv7", NONE, SqlType.UUID, (session, a) -> {
            long micros = session.clock() + Timestamps.EPOCH_DAY * Timestamps.MICROS_PER_DAY;
            return uuid(session, ((micros / 1000) << 16) | 0x7000 | (micros % 1000 * 4096 / 1000));
        }));
        for (List<SqlType> key : List.of(List.of(INT8), List.of(INT4, INT4))) {
            addAdvisoryLocks(functions, key, "", LockMode.EXCLUSIVE);
            addAdvisoryLocks(functions, key, "_shared", LockMode.SHARE);
        }
        functions.add(SqlFunction.of("pg_notify", List.of(TEXT, TEXT), VOID, (session, a) -> {
                    if (a[0] == null || a[0].equals("")) {
                        throw Errors.error(Errors.INVALID_PARAMETER_VALUE, "channel name cannot be empty");
                    }
                    session.noteNotification();
                    return NOTHING;
                })
                .takingNulls());
        functions.add(SqlFunction.of("pg_advisory_unlock_all", NONE, VOID, (session, a) -> {
            session.backend().locker().releaseSessionLocks();
            return NOTHING;
        }));
    }

    /** The lower half is random, but for the two bits that say which family of layouts this is. */
    private static UUID uuid(CallContext session, long upperHalf) {
        return new UUID(upperHalf, session.backend().proc().random().nextLong() >>> 2 | Long.MIN_VALUE);
    }

    private static void addSettings(Functions functions) {
        functions.add(stable(
                "current_setting",
                List.of(TEXT),
                TEXT,
                (session, a) -> session.settings().get((String) a[0])));
        functions.add(stable(
                "current_setting",
                List.of(TEXT, BOOL),
                TEXT,
                (session, a) -> (Boolean) a[1]
                        ? session.settings().find((String) a[0]).orElse(null)
                        : session.settings().get((String) a[0])));
        functions.add(SqlFunction.of("set_config", List.of(TEXT, TEXT, BOOL), TEXT, (session, a) -> {
            session.settings().set((String) a[0], (String) a[1], (Boolean) a[2]);
            return session.settings().get((String) a[0]);
        }));
    }

    private static void addClock(Functions functions) {
        for (String name : List.of("now", "current_timestamp", "transaction_timestamp")) {
            functions.add(stable(name, NONE, TIMESTAMPTZ, (session, a) -> session.transactionStart()));
        }
        Map.of("localtimestamp", SqlType.TIMESTAMP, "current_date", SqlType.DATE, "localtime", SqlType.TIME)
                .forEach((name, type) -> {
                    UnaryOperator<Object> cast =
                            Objects.requireNonNull(Casts.find(TIMESTAMPTZ, type, Casts.Context.EXPLICIT));
                    functions.add(stable(name, NONE, type, (session, a) -> cast.apply(session.transactionStart())));
                });
        functions.add(SqlFunction.of("clock_timestamp", NONE, TIMESTAMPTZ, (session, a) -> session.clock()));
        functions.add(SqlFunction.of("pg_sleep", List.of(SqlType.FLOAT8), VOID, (session, a) -> {
            session.backend().sleep(Math.max(0, Math.round((Double) a[0] * TimeUnit.SECONDS.toNanos(1))));
            return NOTHING;
        }));
    }

    private static @Nullable Long topXid(CallContext session, boolean assign) {
        Transaction transaction = session.backend().heap().transaction();
        if (assign && transaction.topXid() == Xid.NONE) {
            transaction.currentXid();
        }
        return transaction.topXid() == Xid.NONE ? null : Integer.toUnsignedLong(transaction.topXid());
    }

    private static void addAdvisoryLocks(Functions functions, List<SqlType> key, String suffix, LockMode mode) {
        for (boolean ofSession : new boolean[] {true, false}) {
            String name = "advisory_" + (ofSession ? "" : "xact_") + "lock" + suffix;
            functions.add(SqlFunction.of("pg_" + name, key, VOID, (session, a) -> {
                acquire(session.backend(), a, mode, ofSession, true);
                return NOTHING;
            }));
            functions.add(SqlFunction.of(
                    "pg_try_" + name,
                    key,
                    BOOL,
                    (session, a) -> acquire(session.backend(), a, mode, ofSession, false)));
        }
        functions.add(SqlFunction.of("pg_advisory_unlock" + suffix, key, BOOL, (session, a) -> {
            boolean held = session.backend().locker().releaseSessionLock(LockKind.ADVISORY, a.length, key(a), mode);
            if (!held) {
                session.notice(Notice.warning(Errors.WARNING, "you don't own a lock of type " + mode.label()));
            }
            return held;
        }));
    }

    private static boolean acquire(Backend backend, Object[] key, LockMode mode, boolean ofSession, boolean mayWait) {
        int owner = ofSession ? Locker.SESSION : backend.heap().transaction().level();
        return backend.locker().acquire(LockKind.ADVISORY, key.length, key(key), mode, owner, mayWait);
    }

    private static long key(Object[] parts) {
        return parts.length == 1
                ? (Long) parts[0]
                : (long) (Integer) parts[0] << Integer.SIZE | Integer.toUnsignedLong((Integer) parts[1]);
    }
}
